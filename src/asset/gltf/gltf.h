// The glTF reader's state and parts.
//
// The first failure sticks. After it, getters return their fallback, and indices and allocations
// come back as -1 and NULL, so a run of reads needs a check only before what was read is used.
#ifndef REEL_GLTF_H
#define REEL_GLTF_H

#include <cJSON.h>

#include "asset/model_private.h"

typedef struct gltf_view {
    const uint8_t *data;
    size_t size, stride;
} gltf_view;

// What an accessor is read as. Each form is decoded once and shared by all who ask for it.
typedef enum gltf_form {
    GLTF_FORM_NUMBERS,   // Floats of the accessor's own width.
    GLTF_FORM_NORMALS,   // Unit reel_vec3.
    GLTF_FORM_COLORS,    // reel_vec4 from three or four numbers.
    GLTF_FORM_ROTATIONS, // Unit reel_quat.
    GLTF_FORM_INTEGERS,  // uint32_t.
    GLTF_FORM_COUNT,
} gltf_form;

typedef struct gltf_accessor {
    const cJSON *json;
    int count, width, rows, component_type;
    size_t component_size, column_size, element_size;
    bool normalized;
    gltf_view dense; // No data means zeros.
    int sparse_count, sparse_index_type;
    gltf_view sparse_indices, sparse_values;
    void *forms[GLTF_FORM_COUNT];
    bool measured; // Whether it holds positions, and `bounds` is their box.
    reel_bounds bounds;
} gltf_accessor;

// The TEXCOORD_n that fills each of a primitive's two `uvs`, which its material decides.
typedef struct gltf_uv_sets {
    int sources[2];
} gltf_uv_sets;

// What nodes need to know of a mesh: its default morph weights and the least size of its skin.
typedef struct gltf_mesh_note {
    const float *weights;
    int joints_needed;
} gltf_mesh_note;

typedef struct gltf_reader {
    reel_source source;
    const char *path;
    reel_error *error;
    bool failed;
    reel_model *model;
    // Holds only what is needed while reading.
    reel_model *scratch;
    // The bytes that may still be made or walked over; it grows with the size of the files.
    uint64_t budget, bytes_read, bytes_made;
    reel_bytes file;
    cJSON *root;
    gltf_view binary_chunk;
    int buffer_count, view_count, accessor_count, texture_count, file_material_count;
    reel_bytes *buffer_files;
    gltf_view *buffers, *views;
    gltf_accessor *accessors;
    reel_texture_use *textures;
    gltf_uv_sets *uv_sets;
    gltf_mesh_note *mesh_notes;
    // From a node's index in the file to its index in the model.
    int *node_places;
} gltf_reader;

// Failures and warnings name the file and the JSON path of `place`. gltf_fail returns false.
bool gltf_fail(gltf_reader *reader, const cJSON *place, const char *format, ...) REEL_PRINTF(3);
void gltf_warn(gltf_reader *reader, const cJSON *place, const char *format, ...) REEL_PRINTF(3);

// Adds to the budget for a file of `size` bytes that was read.
void gltf_earn(gltf_reader *reader, size_t size);
// Takes from the budget, or fails at `place`.
bool gltf_spend(gltf_reader *reader, const cJSON *place, uint64_t bytes);
// Zeroed memory, paid for from the budget, that lasts as long as the model or as the reading.
void *gltf_alloc(gltf_reader *reader, const cJSON *place, size_t count, size_t item_size);
void *gltf_alloc_scratch(gltf_reader *reader, const cJSON *place, size_t count, size_t item_size);

// Each getter reads the member `key` of `object`, which may be NULL. A member of the wrong type is
// a failure; one that is absent or null gives the fallback.
const cJSON *gltf_member(const cJSON *object, const char *key);
// Fails unless the member is there.
bool gltf_require(gltf_reader *reader, const cJSON *object, const char *key);
const cJSON *gltf_object(gltf_reader *reader, const cJSON *object, const char *key);
const cJSON *gltf_extension(gltf_reader *reader, const cJSON *object, const char *name);
const cJSON *gltf_array(gltf_reader *reader, const cJSON *object, const char *key);
// An array whose items are all objects.
const cJSON *gltf_objects(gltf_reader *reader, const cJSON *object, const char *key);
const char *gltf_text(gltf_reader *reader, const cJSON *object, const char *key);
bool gltf_flag(gltf_reader *reader, const cJSON *object, const char *key);
float gltf_number(gltf_reader *reader, const cJSON *object, const char *key, float fallback);
// Reads exactly `count` floats into `numbers`; false, with nothing changed, if there are none.
bool gltf_numbers(gltf_reader *reader, const cJSON *object, const char *key, void *numbers,
                  int count);
// A whole number from `low` to INT_MAX.
int gltf_integer(gltf_reader *reader, const cJSON *object, const char *key, int low, int fallback);
// The place of the text among `names`, which end with NULL; 0 if it is absent.
int gltf_choice(gltf_reader *reader, const cJSON *object, const char *key,
                const char *const *names);
// `item` as an index into the file's `count` `things`, or -1.
int gltf_as_index(gltf_reader *reader, const cJSON *item, const char *things, int count);
int gltf_index(gltf_reader *reader, const cJSON *object, const char *key, const char *things,
               int count);
// A copy, which the model owns, of a string item; empty for anything else.
const char *gltf_copy_text(gltf_reader *reader, const cJSON *item);

// Walks an array's items and counts them in `index`, until the reader fails.
// NOLINTBEGIN(bugprone-macro-parentheses): `item` is declared.
#define GLTF_EACH(reader, item, index, array)                                                      \
    for (const cJSON *item = ((index) = 0, (array) ? (array)->child : NULL);                       \
         (item) && !(reader)->failed; (item) = (item)->next, (index)++)
// NOLINTEND(bugprone-macro-parentheses)

// Reads the file and sets `root` and `binary_chunk`.
void gltf_read_document(gltf_reader *reader);

// Reads what a URI names. If that is a file that cannot be read, it sets `missing` and returns
// false with the reader still good.
bool gltf_read_uri(gltf_reader *reader, const cJSON *uri, reel_bytes *bytes, reel_error *missing);

void gltf_read_buffers(gltf_reader *reader);
void gltf_read_accessors(gltf_reader *reader);

// The accessor that `item` names, or NULL. It must have `width` numbers an element and `count`
// elements, where these are above 0.
gltf_accessor *gltf_find_accessor(gltf_reader *reader, const cJSON *item, int width, int count);
// The accessor's elements, which the model owns; NULL for a NULL accessor or on failure.
void *gltf_decode(gltf_reader *reader, gltf_accessor *accessor, gltf_form form);
// The same as floats or integers on the C heap, for the caller to free.
void *gltf_decode_copy(gltf_reader *reader, const gltf_accessor *accessor, bool integers);

void gltf_read_textures(gltf_reader *reader);
void gltf_read_materials(gltf_reader *reader);
void gltf_read_lights(gltf_reader *reader);
void gltf_read_meshes(gltf_reader *reader);
// Returns how many joints the primitive needs its skin to have.
int gltf_read_influences(gltf_reader *reader, const cJSON *attributes, reel_primitive *primitive);
// Reads the hierarchy, the skins, and what each node carries.
void gltf_read_nodes(gltf_reader *reader);
void gltf_read_clips(gltf_reader *reader);
void gltf_measure(gltf_reader *reader);

reel_model *gltf_load(reel_source source, const char *path, reel_error *error);

#endif
