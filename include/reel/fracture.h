/// How a flat pane breaks. This is geometry alone, in the plane of the pane: `reel/shards.h` turns
/// the pieces into bodies. The same pane and seed give the same pieces on every machine.
#ifndef REEL_FRACTURE_H
#define REEL_FRACTURE_H

#include <reel/fields.h>
#include <reel/math.h>

/// The most corners of a pane.
#define REEL_MAX_PANE_CORNERS 32

/// The most corners of a piece.
#define REEL_MAX_PIECE_CORNERS 16

/// A convex outline that has been checked.
typedef struct reel_pane {
    /// How many corners it has.
    int corner_count;
    /// The corners, anticlockwise.
    reel_vec2 corners[REEL_MAX_PANE_CORNERS];
    /// The corners of the rectangle that holds it.
    reel_vec2 low, high;
    /// Its area.
    float area;
} reel_pane;

/// Makes a pane from a convex outline that runs either way round. Repeated corners, and those on a
/// straight edge, are dropped.
bool reel_pane_init(reel_pane *pane, const reel_vec2 *corners, int count, reel_error *error);

/// Makes a rectangular pane around the origin.
bool reel_pane_init_rectangle(reel_pane *pane, reel_vec2 size, reel_error *error);

/// The point of the pane that is nearest to `point`.
reel_vec2 reel_pane_clamp(const reel_pane *pane, reel_vec2 point);

/// The texture coordinates of a point of the pane, or of a corner of one of its pieces. An image
/// fills the rectangle that holds the pane, the right way up.
reel_vec2 reel_pane_uv(const reel_pane *pane, reel_vec2 point);

/// A convex piece of a pane.
typedef struct reel_piece {
    /// How many corners it has.
    int corner_count;
    /// Where the corners were in the pane, anticlockwise.
    reel_vec2 corners[REEL_MAX_PIECE_CORNERS];
    /// Where its centre of mass was.
    reel_vec2 center;
    /// Its area.
    float area;
} reel_piece;

/// A straight stretch of a crack.
typedef struct reel_crack {
    /// Its ends.
    reel_vec2 from, to;
} reel_crack;

/// What became of a pane. It starts zeroed and owns its arrays; using it again reuses them.
typedef struct reel_fracture {
    /// The pieces.
    reel_piece *pieces;
    /// The cracks of a pane that holds together.
    reel_crack *cracks;
    /// How much of each array is used, and how much room it has.
    int piece_count, piece_capacity, crack_count, crack_capacity;
    /// Working memory.
    struct reel_fracture_work *work;
} reel_fracture;

/// How to shatter a pane.
typedef struct reel_fracture_def {
    /// Where the cracks start. A point outside the pane moves to its edge.
    reel_vec2 impact;
    /// How many pieces to make. Below 30 there may be a few more or less.
    /// @default 120 @range 4..4000
    int pieces;
    /// How far the cracks stray from straight lines and circles. @default 0.6 @range 0..1
    float jaggedness;
    /// Picks the pattern.
    uint64_t seed;
} reel_fracture_def;

/// Cuts a pane into pieces that cover it without overlap: small ones at the impact, and ever larger
/// ones away from it. `def` may be NULL.
bool reel_fracture_shatter(reel_fracture *fracture, const reel_pane *pane,
                           const reel_fracture_def *def, reel_error *error);

/// What a light hit leaves.
typedef struct reel_puncture {
    /// Where it is.
    reel_vec2 point;
    /// About how far the hole reaches from there, and how far the longest cracks do.
    float hole_radius, crack_radius;
    /// Picks the pattern.
    uint64_t seed;
} reel_puncture;

/// Makes holes in a pane. The pieces are the glass that is left, in no natural pattern, and the
/// cracks run round each hole and out from it.
bool reel_fracture_puncture(reel_fracture *fracture, const reel_pane *pane,
                            const reel_puncture *punctures, int count, reel_error *error);

/// Frees the arrays and leaves it zeroed.
void reel_fracture_free(reel_fracture *fracture);

#endif
