// Small images with exact symmetries, and ways to check what a detector finds in them.

#pragma once

#include <vector>

#include "core/geometry.h"
#include "gmock/gmock.h"
#include "opencv2/core/mat.hpp"

namespace symbench::detectors {

// A segment longer than any test image.
Segment LineThrough(Point point, double degrees);

cv::Mat Noise(cv::Size size, int seed);

// Coloured triangles, mirrored about the line.
cv::Mat MirroredScene(cv::Size size, const Segment& line, int seed);

// Coloured triangles in a disc, repeated `order` times round its centre, on a plain ground.
cv::Mat RosetteScene(cv::Size size, const Centre& centre, int seed);

// Mirrored left to right.
cv::Mat Flipped(const cv::Mat& image);
Segment Flipped(const Segment& segment, cv::Size size);

// A BGR image with one channel, with three equal channels, and after a round trip through JPEG.
std::vector<cv::Mat> DegradedCopies(const cv::Mat& image);

// Matches an axis whose two ends are near the line.
testing::Matcher<const Axis&> LiesAlong(const Segment& line, double tolerance_px);

}  // namespace symbench::detectors
