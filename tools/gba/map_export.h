// What passes between an isometric map and its artists. Both append lines to `report`.
#ifndef REEL_TOOL_MAP_EXPORT_H
#define REEL_TOOL_MAP_EXPORT_H

#include <reel/iso_map.h>

// For NAME.map, writes NAME-template.png and NAME-collision.json into `folder`, or for NULL beside
// the map.
bool map_export(const reel_iso_map *map, const char *path, const char *folder, reel_bytes *report,
                reel_error *error);
// Says what its painted layers come to, or fails as a build would.
bool map_check_layers(reel_source source, const reel_iso_map *map, const char *path,
                      reel_bytes *report, reel_error *error);

#endif
