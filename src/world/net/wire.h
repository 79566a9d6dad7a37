// What passes between a world and its session, under REEL_TOPIC_NET.
#ifndef REEL_WORLD_NET_WIRE_H
#define REEL_WORLD_NET_WIRE_H

// A question. The answer is the machine's number, whether there is a server, and whether it is
// dedicated.
#define NET_IDENTITY "identity"
// A question. The answer is a run of items: a `net_news`, a machine and a block.
#define NET_INBOX "inbox"
// A message: a machine, and then the data for it.
#define NET_DATA "data"
// A message: a machine, and then why it must go.
#define NET_EXPEL "expel"
// A message with no content, in each tick in which a pilot should go slower.
#define NET_AHEAD "ahead"

typedef enum net_news {
    // The block is its name.
    NET_NEWS_JOINED,
    NET_NEWS_LEFT,
    NET_NEWS_DATA,
} net_news;

enum {
    NET_HOST = 1,
    NET_MAX_MACHINE = 1 << 30
};

#endif
