// Packs charts on shelves, tallest first. Lower ones fill the gaps that are left.
#include "layout.h"

#include <stdlib.h>

enum {
    BISECTIONS = 24
};

static int compare_heights(const void *first, const void *second) {
    const layout_chart *a = first, *b = second;
    if (a->size.y != b->size.y)
        return a->size.y > b->size.y ? -1 : 1;
    return a->size.x != b->size.x ? (a->size.x > b->size.x ? -1 : 1) : a->first - b->first;
}

// An empty rectangle to the right of a chart, or below one.
typedef struct gap {
    int x, y, width, height;
} gap;

typedef struct packer {
    gap *gaps;
    int gap_count;
    // No chart is smaller along either side.
    int least;
} packer;

static void keep_gap(packer *pack, gap space) {
    if (space.width >= pack->least && space.height >= pack->least)
        pack->gaps[pack->gap_count++] = space;
}

// Takes the newest gap that has room, which is usually the smallest.
static bool place(packer *pack, layout_chart *chart, int padding) {
    int width = chart->width + 2 * padding, height = chart->height + 2 * padding;
    for (int i = pack->gap_count - 1; i >= 0; i--) {
        gap space = pack->gaps[i];
        if (space.width < width || space.height < height)
            continue;
        pack->gaps[i] = pack->gaps[--pack->gap_count];
        keep_gap(pack, (gap){space.x, space.y + height, space.width, space.height - height});
        keep_gap(pack, (gap){space.x + width, space.y, space.width - width, height});
        chart->x = space.x + padding;
        chart->y = space.y + padding;
        return true;
    }
    return false;
}

static bool fits(packer *pack, layout_chart *charts, int count, gap whole, int padding,
                 double scale) {
    pack->gaps[0] = whole;
    pack->gap_count = 1;
    for (layout_chart *chart = charts; chart < charts + count; chart++) {
        chart->width = 1 + (int)fmax(ceil(chart->size.x * scale), 1);
        chart->height = 1 + (int)fmax(ceil(chart->size.y * scale), 1);
        if (!place(pack, chart, padding))
            return false;
    }
    return true;
}

bool layout_pack(layout_chart *charts, int count, int width, int height, int padding) {
    packer pack = {calloc((size_t)count + 2, sizeof(gap)), .least = 2 + 2 * padding};
    gap whole = {0, 0, width, height};
    qsort(charts, (size_t)count, sizeof *charts, compare_heights);
    double longest = 1e-20, low = 0;
    for (int i = 0; i < count; i++)
        longest = fmax(longest, charts[i].size.x);
    double high = width / longest;
    for (int i = 0; pack.gaps && i < BISECTIONS; i++) {
        double middle = (low + high) / 2;
        *(fits(&pack, charts, count, whole, padding, middle) ? &low : &high) = middle;
    }
    bool is_packed = pack.gaps && fits(&pack, charts, count, whole, padding, low);
    free(pack.gaps);
    return is_packed;
}
