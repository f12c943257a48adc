/* Packing a run of bodies into a capture's records. */
#include "scene/capture/capture.h"
#include "scene/vector_math.h"

/* How far ahead of its slot a body's record is fetched. */
enum { SLOTS_AHEAD = 4 * MAX_LANES };

/* A sum weighted by slot: enough to notice a change, and the same at any width. */
INLINE uints checksum_with(uints checksum, uint32_t slot, const floats words[4], floats gas)
{
    const uints motion = ((uints)words[0] ^ (uints)words[2]) + ((uints)words[1] ^ (uints)words[3]);
    return checksum + (motion + (uints)gas) * (2 * (slot + (uints)LANE_NUMBERS) + 1);
}

uint32_t KERNEL(pack_bodies)(const matter *matter, slot_range run, const float *v_ring,
                             const float *v_tube, const capture_arrays *into)
{
    const particle_view at = bodies_view(matter);
    const capture_arrays to = *into;
    const particle_counts count = bodies_count(matter);
    const body_record *records = bodies_records(matter);
    uints checksum = {0};
    for (uint32_t slot = run.begin; slot < run.end; slot += LANES) {
        const floats gas = load_floats(at.gas + slot);
        const floats motions[4] = {
            (floats)load_uints(at.ring + slot), (floats)load_uints(at.tube + slot),
            load_floats(v_ring + (slot - run.begin)), load_floats(v_tube + (slot - run.begin))};
        store_records(&to.motions[slot], sizeof(motion) / 4, motions);
        store_floats(to.gas + slot, gas);
        checksum = checksum_with(checksum, slot, motions, gas);

        const uint32_t *coming = at.member + min_u32(slot + SLOTS_AHEAD, count.slots - LANES);
        UNROLLED
        for (int lane = 0; lane < LANES; lane++) prefetch_item(records, coming[lane]);

        const uints member = load_uints(at.member + slot);
        const ints living = member != VACANT;
        uint32_t places[LANES];
        floats record[4]; /* Metals, spin, settled mass and colour. */
        store_uints(places, (member & (uints)living) * (uint32_t)(sizeof *records / 4));
        gather_quads(record, &records->metals, places);
        const uints colour = (uints)record[3] | ((uints)(record[1] < 0) & MAKEUP_RETROGRADE);
        const floats makeups[4] = {mask_floats(living, record[2]),
                                   load_floats(at.mass + slot) - gas,
                                   (floats)((count.first_id + member) | ~(uints)living),
                                   mask_floats(living, (floats)colour)};
        store_records(&to.makeups[slot], sizeof(makeup) / 4, makeups);
    }
    return sum_lanes(checksum);
}

uint32_t KERNEL(list_heavy)(const float *mass, slot_range run, float full, uint32_t *slots)
{
    uint32_t count = 0;
    for (uint32_t slot = run.begin; slot < run.end; slot += LANES)
        FOR_EACH_LANE (lane, load_floats(mass + slot) > full) slots[count++] = slot + lane;
    return count;
}
