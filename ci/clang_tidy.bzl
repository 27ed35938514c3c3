"""Runs clang-tidy as an aspect, so that Bazel checks only the files that changed."""

load("@environment//:prefix.bzl", "PREFIX")
load("//third_party:flags.bzl", "INCLUDE_FLAGS")

_FLAGS = INCLUDE_FLAGS + [
    "-std=c++20",
    "--no-default-config",
    "--target=x86_64-conda-linux-gnu",
    "--gcc-toolchain=" + PREFIX,
    "--sysroot=%s/x86_64-conda-linux-gnu/sysroot" % PREFIX,
]

def _clang_tidy(target, ctx):
    if CcInfo not in target:
        return []
    context = target[CcInfo].compilation_context
    flags = _FLAGS + ["-D" + define for define in context.defines.to_list()]
    flags += ["-D" + define for define in context.local_defines.to_list()]
    flags += ["-iquote" + folder for folder in context.quote_includes.to_list()]
    sources = [file for src in getattr(ctx.rule.attr, "srcs", []) for file in src.files.to_list()]
    stamps = []
    for source in sources:
        if source.extension != "cc" or not (source.is_source or source.path.endswith(".unit.cc")):
            continue
        stamp = ctx.actions.declare_file("%s.%s.tidy" % (ctx.label.name, source.basename))
        ctx.actions.run_shell(
            inputs = depset(sources + [ctx.file._config], transitive = [context.headers]),
            outputs = [stamp],
            command = '"$@" >%s 2>&1 || { cat %s; exit 1; }' % (stamp.path, stamp.path),
            arguments = [ctx.attr.clang_tidy, "--quiet", source.path, "--"] + flags,
            mnemonic = "ClangTidy",
            progress_message = "clang-tidy " + source.short_path,
        )
        stamps.append(stamp)
    return [OutputGroupInfo(clang_tidy = depset(stamps))]

clang_tidy = aspect(
    implementation = _clang_tidy,
    attrs = {
        "clang_tidy": attr.string(doc = "The path of the program."),
        "_config": attr.label(default = "//:.clang-tidy", allow_single_file = True),
    },
)
