// A perceptual hash, which recognises an image that was saved in another format, resized, made grey
// or mirrored. A cropped or rotated copy is another image to it.
//
// It is the 16 x 16 lowest cosine frequencies of the grey image, each weighted by its frequency so
// that all count about alike. They keep 4 bits, and not only a sign as in other such hashes: in a
// symmetric image half of them are 0, and their signs would be noise.

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>
#include "opencv2/core/mat.hpp"

namespace symbench {

// All zeros for a blank image, which is a copy of nothing.
using Signature = std::array<int8_t, 256>;

// `pixels` has 8 bits, and is grey or BGR.
Signature SignatureOf(const cv::Mat& pixels);

// The cosine between the two, or between one and the other's mirror image if that is greater.
double Likeness(const Signature& first, const Signature& second);

bool IsCopyOfAny(const Signature& image, std::span<const Signature> others);

// Blanks each signature of a data set that is like three or more of the others. Such images differ
// only in fine detail, as textures in one aperture do, and only their exact bytes can tell them
// apart.
void BlankCommonSignatures(std::vector<Signature>& signatures);

// Each as 256 hexadecimal digits, with spaces between. Nothing if the text has another form.
std::string SignaturesText(std::span<const Signature> signatures);
std::optional<std::vector<Signature>> ParseSignatures(std::string_view text);

}  // namespace symbench
