// Stands in for LAME in a pack. libsndfile needs it only to write MP3, which Reel never does, and
// Debian lists one of its files under the GPL.
#include <stddef.h>

// With no encoder, libsndfile reports a failure and calls none of the others.
void *lame_init(void) {
    return NULL;
}

// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define ABSENT(name) void *name(void) __attribute__((alias("lame_init")))

ABSENT(id3tag_genre_list);
ABSENT(id3tag_init);
ABSENT(id3tag_set_album);
ABSENT(id3tag_set_artist);
ABSENT(id3tag_set_comment);
ABSENT(id3tag_set_genre);
ABSENT(id3tag_set_title);
ABSENT(id3tag_set_track);
ABSENT(id3tag_set_year);
ABSENT(lame_close);
ABSENT(lame_encode_buffer);
ABSENT(lame_encode_buffer_float);
ABSENT(lame_encode_buffer_ieee_double);
ABSENT(lame_encode_buffer_ieee_float);
ABSENT(lame_encode_buffer_int);
ABSENT(lame_encode_buffer_interleaved);
ABSENT(lame_encode_buffer_interleaved_ieee_double);
ABSENT(lame_encode_buffer_interleaved_ieee_float);
ABSENT(lame_encode_buffer_interleaved_int);
ABSENT(lame_encode_flush);
ABSENT(lame_get_VBR);
ABSENT(lame_get_VBR_mean_bitrate_kbps);
ABSENT(lame_get_VBR_q);
ABSENT(lame_get_bWriteVbrTag);
ABSENT(lame_get_brate);
ABSENT(lame_get_encoder_delay);
ABSENT(lame_get_framesize);
ABSENT(lame_get_id3v1_tag);
ABSENT(lame_get_id3v2_tag);
ABSENT(lame_get_lametag_frame);
ABSENT(lame_get_mode);
ABSENT(lame_get_out_samplerate);
ABSENT(lame_get_version);
ABSENT(lame_init_params);
ABSENT(lame_set_VBR);
ABSENT(lame_set_VBR_mean_bitrate_kbps);
ABSENT(lame_set_VBR_quality);
ABSENT(lame_set_bWriteVbrTag);
ABSENT(lame_set_brate);
ABSENT(lame_set_in_samplerate);
ABSENT(lame_set_num_channels);
ABSENT(lame_set_out_samplerate);
ABSENT(lame_set_write_id3tag_automatic);
