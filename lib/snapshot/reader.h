/* A snapshot whose checksums hold, and its parts by name, in whatever layout is asked for. */
#ifndef BPT_SNAPSHOT_READER_H
#define BPT_SNAPSHOT_READER_H

#include "snapshot/format.h"

typedef struct snapshot_reader {
    /* Binds each part that it is told of, under the name of `module`. An array points into the
     * snapshot, or to a converted copy which the reader owns. */
    state_walk walk;
    bpt_module module;
    bpt_status status; /* A walk cannot be stopped, so the rest of a failed one does nothing. */
    bool converted;    /* Whether a part was missing, or laid out in another way. */

    snapshot_header header;
    const bpt_host *host;
    uint32_t count;
    state_part parts[MAX_PARTS]; /* Each `name` is the section's: "module.part". */
    void *blocks;                /* A chain of all that it has allocated. */
    uint64_t allowance;          /* Bytes that it may still allocate. */
} snapshot_reader;

/* Checks what a header says against the `size` bytes that there are, of which no more than a
 * header need be at `snapshot`. */
bpt_status snapshot_read_header(const void *snapshot, uint64_t size, snapshot_header *header);

/* Verifies the checksums and the tables of fields. It allocates only for a snapshot that does not
 * lie at a multiple of SECTION_ALIGNMENT. Close the reader whether this fails or not. */
bpt_status reader_open(snapshot_reader *reader, const void *snapshot, size_t size,
                       const workers *workers);
void reader_close(snapshot_reader *reader);

/* Whether it lacks a section such as "stars.lots", or (unless that is NULL) a field of it. An array
 * that lacked anything is a copy, and so may be written to. */
bool reader_lacks(const snapshot_reader *reader, const char *section, const char *field);
/* How many records a section holds; 0 if there is none. */
uint64_t reader_count(const snapshot_reader *reader, const char *section);

/* Zeroed memory that lasts until the reader is closed. All of it together is held to a multiple of
 * the snapshot's size, so that a small snapshot cannot claim a great deal. */
bpt_status reader_allocate(snapshot_reader *reader, uint64_t bytes, void **block);

#endif
