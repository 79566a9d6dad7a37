// The form of a phrase. Between its marks are fields: the context, the text, its plural and the
// count, any of which may be empty, and then names and values in turn. A value may hold phrases.
// Saved games hold phrases, so this form does not change.
#ifndef REEL_ASSET_PHRASE_H
#define REEL_ASSET_PHRASE_H

#define PHRASE_START "\002"
#define PHRASE_END "\003"
#define PHRASE_FIELD "\037"

#endif
