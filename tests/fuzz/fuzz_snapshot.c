/* Fuzzes the snapshot reader, with the checksums mended so that damage reaches the contents.
 * Whatever it accepts must read, step and draw with finite numbers. */
#include "core/math/random.h"
#include "fuzz/fuzzing.h"
#include "support/forge.h"

#include <string.h>

/* Enough to pass a sort and its mergers. */
enum { TICKS = BPT_TICKS_PER_FLIP + 1, WINDOW_BYTES = 32 };

static void change_word(uint8_t *word, uint64_t luck)
{
    const uint64_t nudged = forge_get(word, 4) + (luck >> 8) % 17 - 8;
    forge_put(word, 4, luck % 3 ? FORGE_EDGES[(luck >> 8) % FORGE_EDGE_COUNT] : nudged);
}

/* Picks a section before a byte: otherwise the large arrays would draw nearly every change. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    const random_key key = {seed};
    forgery snapshot = {data, size};
    forged_section section;
    uint32_t sections = 0;
    while (forge_section_at(snapshot, sections, &section)) sections++;

    const uint64_t choice = random_bits(key, 0) % 32;
    if (sections == 0 || choice == 0) return LLVMFuzzerMutate(data, size, room);
    forge_section_at(snapshot, (uint32_t)(random_bits(key, 1) % sections), &section);

    if (choice == 1) section = (forged_section){.bytes = data, .size = FORGE_HEADER_SIZE};
    if (choice == 2) section = (forged_section){.bytes = section.entry, .size = FORGE_ENTRY_SIZE};
    if (choice == 3 && size + WINDOW_BYTES + 8 <= room) {
        forge_resize(&snapshot, section, random_bits(key, 2) % (section.size + WINDOW_BYTES));
    } else if (section.size >= 4) {
        const size_t offset = random_bits(key, 2) % (section.size / 4) * 4;
        const size_t left = section.size - offset;
        const size_t window = left < WINDOW_BYTES ? left : WINDOW_BYTES;
        if (choice % 2)
            change_word(section.bytes + offset, random_bits(key, 3));
        else
            LLVMFuzzerMutate(section.bytes + offset, window, window);
    }
    return snapshot.size;
}

static void exercise(bpt_universe *universe, const bpt_host *host)
{
    /* A scene is one block for a whole life, which is larger than any of its universe's. */
    static const bpt_host unlimited = {.size = sizeof unlimited, .threads = 1};
    static bpt_scene *scene;
    if (!scene) require(bpt_scene_create(&unlimited, &scene) == BPT_OK, "a scene");

    bpt_universe *clone;
    require_sound(universe, NULL);
    if (bpt_universe_clone(universe, host, &clone) != BPT_OK) return;
    require(bpt_universe_digest(clone) == bpt_universe_digest(universe), "a clone is the same");

    (void)bpt_universe_step(clone, TICKS);
    require_sound(clone, scene);
    bpt_universe_destroy(clone);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const bpt_host host = frugal_host();
    forgery snapshot = {malloc(size ? size : 1), size};
    memcpy(snapshot.bytes, data, size);
    forge_checksums(snapshot);

    bpt_universe *universe = NULL;
    const bpt_status status = bpt_universe_from_snapshot(snapshot.bytes, size, &host, &universe);
    free(snapshot.bytes);
    require(status == BPT_OK || status == BPT_ERROR_SNAPSHOT || status == BPT_ERROR_MEMORY,
            "a refusal names the snapshot");
    if (status == BPT_OK) exercise(universe, &host);
    bpt_universe_destroy(universe);
    return 0;
}
