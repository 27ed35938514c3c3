% Serves prolog.cc. Each request is a term on standard input, with its text in a file. Each answer
% is one line: "ok" and the solutions, or "error" and a message, with tabs between.

:- module(symbench_server, []).
:- initialization(main, main).
:- dynamic fact/1, fault/1.

most_solutions(100000).

main :-
    stream_property(Answers, alias(user_output)),
    set_stream(user_error, alias(user_output)),
    set_output(user_error),
    prompt(_, ''),
    repeat,
    read(Term),
    (   Term = request(Request, File) -> serve(Request, File, Answers), fail ; ! ).

serve(Request, File, Answers) :-
    read_text(File, Text),
    catch(once(reply(Request, Text, Fields)), Error, refusal(Error, Fields)),
    atomic_list_concat(Fields, '\t', Line),
    format(Answers, '~w~n', [Line]),
    flush_output(Answers).

read_text(File, Text) :-
    setup_call_cleanup(open(File, read, In, [encoding(utf8)]), read_string(In, _, Text), close(In)).

reply(rules(Name), Text, Fields) :-
    open_string(Text, In),
    set_stream(In, file_name(Name)),
    load_files(user:Name, [stream(In)]),
    (   fault(Message) -> Fields = [error, Message] ; Fields = [ok] ).
reply(facts, Text, [ok]) :-
    forall(retract(fact(Reference)), ignore(erase(Reference))),
    setup_call_cleanup(open_string(Text, In), assert_facts(In), close(In)).
reply(query, Text, [error, 'it is empty']) :- normalize_space(atom(''), Text), !.
reply(query, Text, Fields) :-
    term_string(Term, Text, [variable_names(Names), module(user)]),
    (   nonvar(Term), Term = (?- Goal) -> true ; Goal = Term ),
    exclude(is_hidden, Names, Shown),
    most_solutions(Most),
    Over is Most + 1,
    findall(Line, limit(Over, distinct(Line, (user:Goal, solution(Shown, Line)))), Lines),
    (   length(Lines, Over)
    ->  format(atom(Message), 'it has more than ~d solutions', [Most]),
        Fields = [error, Message]
    ;   Fields = [ok|Lines]
    ).

assert_facts(In) :-
    read(In, Fact),
    (   Fact == end_of_file -> true
    ;   assertz(user:Fact, Reference),
        assertz(fact(Reference)),
        assert_facts(In)
    ).

is_hidden(Name = _) :- sub_atom(Name, 0, _, _, '_').

% Quoting escapes every control character, so one of them can part the bindings.
solution([], true) :- !.
solution(Bindings, Line) :-
    copy_term_nat(Bindings, Copy),
    numbervars(Copy, 0, _, [singletons(true)]),
    maplist(binding, Copy, Parts),
    atomic_list_concat(Parts, '\x1f\', Line).

binding(Name = Value, Text) :-
    format(atom(Text), '~w = ~W',
           [Name, Value, [quoted(true), numbervars(true), cycles(true), spacing(next_argument)]]).

refusal(Error, [error, Message]) :- describe(Error, Message).

describe(error(syntax_error(What), string(_, Offset)), Message) :- !,
    Character is Offset + 1,
    one_line(error(syntax_error(What), _), Cause),
    format(atom(Message), 'character ~d: ~w', [Character, Cause]).
describe(error(resource_error(_), _), 'it ran out of memory, as an endless recursion does') :- !.
describe(error(Formal, _), Message) :- !, one_line(error(Formal, _), Message).
describe(Thrown, Message) :- format(atom(Message), 'it threw ~q', [Thrown]).

one_line(Term, Message) :-
    phrase(prolog:translate_message(Term), Lines),
    with_output_to(string(Text), print_message_lines(current_output, '', Lines)),
    normalize_space(atom(Message), Text).

% An error in a file of rules is the answer, with its place.
:- multifile user:message_hook/3.
user:message_hook(Error, error, _) :-
    (   Error = error(syntax_error(_), file(_, Line, _, _)) -> true
    ;   Error = error(syntax_error(_), stream(_, Line, _, _)) -> true
    ;   source_location(_, Line)
    ),
    describe(Error, Cause),
    format(atom(Message), 'line ~d: ~w', [Line, Cause]),
    assertz(fault(Message)).
user:message_hook(_, warning, _) :- fault(_).
