/// The quality setting, which settings files store and the renderer obeys.
#ifndef REEL_QUALITY_H
#define REEL_QUALITY_H

/// How much work goes into a frame.
typedef enum reel_quality {
    /// In a window, low without a GPU and medium on a mobile or integrated one; otherwise high.
    REEL_QUALITY_AUTO,
    /// Small shadow maps and no anti-aliasing: playable without a GPU.
    REEL_QUALITY_LOW,
    /// Soft shadows and anti-aliasing.
    REEL_QUALITY_MEDIUM,
    /// Large, soft shadow maps, anti-aliasing and sharp textures at a slant.
    REEL_QUALITY_HIGH,
} reel_quality;

#endif
