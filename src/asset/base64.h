// Base64, as glTF and Tiled hold binary data in text.
#ifndef REEL_BASE64_H
#define REEL_BASE64_H

#include <reel/memory.h>

// Decodes in place. Takes the URL-safe alphabet and line breaks too.
bool base64_decode(reel_bytes *bytes);

void base64_append(reel_bytes *text, const reel_bytes *data);

#endif
