// Turns TMX, TSX and TX into the trees of Tiled's JSON. Values stay text.
#include "tiled.h"

#include <stdio.h>
#include <string.h>

#include <expat.h>

enum {
    MOST_ATTRIBUTES = 256,
    // Elements and attributes together.
    MOST_VALUES = 1 << 21
};

typedef enum joining {
    // An item of the list `key`.
    JOIN_LIST,
    // The member `key`.
    JOIN_MEMBER,
    // Its attributes and children are its parent's.
    JOIN_MERGED,
} joining;

// The first that fits counts. Other elements are passed over.
static const struct rule {
    const char *tag, *parent, *key;
    joining join;
    // What JSON calls it.
    const char *type;
} rules[] = {
    {"tileset", "template", "tileset", JOIN_MEMBER},
    {"object", "template", "object", JOIN_MEMBER},
    {"objectgroup", "tile", "objectgroup", JOIN_MEMBER},
    {"tile", "data", "cells", JOIN_LIST},
    {"tile", "chunk", "cells", JOIN_LIST},
    {"layer", NULL, "layers", JOIN_LIST, "tilelayer"},
    {"objectgroup", NULL, "layers", JOIN_LIST, "objectgroup"},
    {"imagelayer", NULL, "layers", JOIN_LIST, "imagelayer"},
    {"group", NULL, "layers", JOIN_LIST, "group"},
    {"tileset", NULL, "tilesets", JOIN_LIST},
    {"tile", NULL, "tiles", JOIN_LIST},
    {"object", NULL, "objects", JOIN_LIST},
    {"chunk", NULL, "chunks", JOIN_LIST},
    {"property", NULL, "properties", JOIN_LIST},
    {"frame", NULL, "animation", JOIN_LIST},
    {"wangset", NULL, "wangsets", JOIN_LIST},
    {"wangcolor", NULL, "colors", JOIN_LIST},
    {"wangtile", NULL, "wangtiles", JOIN_LIST},
    {"tileoffset", NULL, "tileoffset", JOIN_MEMBER},
    {"transformations", NULL, "transformations", JOIN_MEMBER},
    {"ellipse", NULL, "ellipse", JOIN_MEMBER},
    {"point", NULL, "point", JOIN_MEMBER},
    {"polygon", NULL, "polygon", JOIN_MEMBER},
    {"polyline", NULL, "polyline", JOIN_MEMBER},
    {"text", NULL, "text", JOIN_MEMBER},
    {"data", "layer", NULL, JOIN_MERGED},
    {"image", NULL, NULL, JOIN_MERGED},
    {"properties", NULL, NULL, JOIN_MERGED},
    {"animation", NULL, NULL, JOIN_MERGED},
    {"wangsets", NULL, NULL, JOIN_MERGED},
};

typedef struct xml_reader {
    tiled_reader *reader;
    XML_Parser parser;
    cJSON *root;
    // The open elements. One that is passed over has no tree.
    struct {
        const char *tag;
        cJSON *json;
    } open[TILED_MOST_DEPTH];
    int depth, value_count;
    reel_bytes text;
} xml_reader;

static const char *attribute_name(const char *tag, const char *name) {
    static const char *const names[][2] = {{"source", "image"},
                                           {"width", "imagewidth"},
                                           {"height", "imageheight"},
                                           {"trans", "transparentcolor"}};
    for (int i = 0; strcmp(tag, "image") == 0 && i < REEL_COUNT(names); i++) {
        if (strcmp(name, names[i][0]) == 0)
            return names[i][1];
    }
    return name;
}

static void stop(xml_reader *xml, const char *cause) {
    if (!xml->reader->failed)
        reel_fail(xml->reader->error, "%s:%lu:%lu: %s", xml->reader->path,
                  XML_GetCurrentLineNumber(xml->parser),
                  XML_GetCurrentColumnNumber(xml->parser) + 1, cause);
    xml->reader->failed = true;
    XML_StopParser(xml->parser, XML_FALSE);
}

static void put_text(xml_reader *xml, cJSON *json, const char *key, const char *text) {
    if (!cJSON_AddStringToObject(json, key, text))
        stop(xml, "out of memory");
}

static cJSON *join(xml_reader *xml, const struct rule *rule, cJSON *parent) {
    if (rule->join == JOIN_MERGED)
        return parent;
    if (rule->join == JOIN_MEMBER)
        return cJSON_AddObjectToObject(parent, rule->key);
    cJSON *list = cJSON_GetObjectItemCaseSensitive(parent, rule->key), *item = cJSON_CreateObject();
    if (!cJSON_AddItemToArray(list ? list : cJSON_AddArrayToObject(parent, rule->key), item)) {
        cJSON_Delete(item);
        return NULL;
    }
    if (rule->type)
        put_text(xml, item, "type", rule->type);
    return item;
}

static const struct rule *find_rule(const char *tag, const char *parent) {
    for (const struct rule *rule = rules; rule < rules + REEL_COUNT(rules); rule++) {
        if (strcmp(rule->tag, tag) == 0 && (!rule->parent || strcmp(rule->parent, parent) == 0))
            return rule;
    }
    return NULL;
}

static void start_element(void *context, const char *tag, const char **attributes) {
    xml_reader *xml = context;
    if (xml->depth == TILED_MOST_DEPTH) {
        stop(xml, "its elements nest too deeply");
        return;
    }
    int attribute_count = XML_GetSpecifiedAttributeCount(xml->parser) / 2;
    xml->value_count += 1 + attribute_count;
    if (attribute_count > MOST_ATTRIBUTES || xml->value_count > MOST_VALUES) {
        stop(xml, "it has too many elements or attributes; save its layers as CSV or Base64");
        return;
    }
    cJSON *parent = xml->depth ? xml->open[xml->depth - 1].json : NULL, *json = NULL;
    const struct rule *rule = parent ? find_rule(tag, xml->open[xml->depth - 1].tag) : NULL;
    if (xml->depth == 0) {
        json = xml->root = cJSON_CreateObject();
        put_text(xml, json, "type", tag);
    } else if (rule) {
        json = join(xml, rule, parent);
    }
    xml->open[xml->depth].tag = rule ? rule->tag : json ? tiled_text(json, "type", "") : "";
    xml->open[xml->depth++].json = json;
    xml->text.size = 0;
    if (!rule && !json)
        return;
    char place[48];
    snprintf(place, sizeof place, ":%lu:%lu", XML_GetCurrentLineNumber(xml->parser),
             XML_GetCurrentColumnNumber(xml->parser) + 1);
    if (json != parent)
        put_text(xml, json, "@place", place);
    for (; *attributes; attributes += 2)
        put_text(xml, json, attribute_name(tag, attributes[0]), attributes[1]);
}

static void end_element(void *context, const char *tag) {
    xml_reader *xml = context;
    if (xml->reader->failed)
        return;
    cJSON *json = xml->open[--xml->depth].json;
    bool has_cells = strcmp(tag, "data") == 0 || strcmp(tag, "chunk") == 0;
    if (xml->text.failed)
        stop(xml, "out of memory");
    else if (json && xml->text.size &&
             (has_cells || !strcmp(tag, "property") || !strcmp(tag, "text")))
        put_text(xml, json, has_cells ? "data" : "text", (const char *)xml->text.data);
    xml->text.size = 0;
}

static void add_text(void *context, const char *text, int length) {
    reel_bytes_append(&((xml_reader *)context)->text, text, (size_t)length);
}

cJSON *tiled_parse_xml(tiled_reader *reader, const char *text) {
    xml_reader xml = {reader, XML_ParserCreate("UTF-8")};
    if (!xml.parser)
        return NULL;
    XML_SetUserData(xml.parser, &xml);
    XML_SetElementHandler(xml.parser, start_element, end_element);
    XML_SetCharacterDataHandler(xml.parser, add_text);
    text += strspn(text, " \t\n");
    if (XML_Parse(xml.parser, text, (int)strlen(text), XML_TRUE) != XML_STATUS_OK) {
        char cause[128];
        snprintf(cause, sizeof cause, "its XML is broken: %s",
                 XML_ErrorString(XML_GetErrorCode(xml.parser)));
        stop(&xml, cause);
    }
    XML_ParserFree(xml.parser);
    reel_bytes_free(&xml.text);
    if (!reader->failed)
        return xml.root;
    cJSON_Delete(xml.root);
    return NULL;
}
