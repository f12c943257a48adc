/* A particle set's storage, and finding members by place. */
#include "matter/store/particles.h"

#include "core/math/exact.h"

#include <string.h>

/* The last of `count` entries, a power of two of them `spacing` apart, that is at most `value`. */
static uint32_t last_start(const uint32_t *starts, uint32_t count, size_t spacing, uint32_t value)
{
    uint32_t found = 0;
    for (uint32_t step = count / 2; step > 0; step /= 2)
        found += starts[(found + step) * spacing] <= value ? step : 0;
    return found;
}

uint32_t grid_band_of(const cloud_grid *grid, uint32_t tube)
{
    return last_start(grid->band_edge, grid->side, 1, tube);
}

void particles_layout(particles *particles, const cloud_grid *grid, uint32_t threads, arena *arena)
{
    CARVE(arena, particles->cloud_start, grid_start_count(grid));
    CARVE(arena, particles->traffic, grid->side + 1);
    CARVE(arena, particles->buckets, (uint64_t)grid_bucket_count(grid) * threads);
}

/* Columns start three cache lines further into a page each, so they share no cache set. */
uint32_t particles_stride(const cloud_grid *grid, uint32_t capacity)
{
    const uint32_t page = 1024, stagger = 48;
    const uint32_t padded = capacity + (grid->side + 1) * (MAX_LANES + SCRATCH_GAP);
    return (padded + page - 1) / page * page + stagger;
}

static void *column_in(const particles *particles, group_role role, size_t column)
{
    const column_group group = particles->groups[role];
    return group.words ? group.words + column * group.stride : NULL;
}

void particles_name_columns(particles *particles)
{
    particles->at = (particle_columns){
        column_in(particles, GROUP_MOTIONS, 0),  column_in(particles, GROUP_MOTIONS, 1),
        column_in(particles, GROUP_MOTIONS, 2),  column_in(particles, GROUP_MOTIONS, 3),
        column_in(particles, GROUP_CONTENTS, 0), column_in(particles, GROUP_CONTENTS, 1),
        column_in(particles, GROUP_CONTENTS, 2), column_in(particles, GROUP_CONTENTS, 3)};
    particles->scratch = (slot_scratch){column_in(particles, GROUP_SCRATCH, 0),
                                        column_in(particles, GROUP_SCRATCH, 1),
                                        column_in(particles, GROUP_SCRATCH, 2)};
}

void particles_clear(particles *particles, const cloud_grid *grid)
{
    particles->count =
        (particle_counts){.first_id = particles->count.first_id + particles->count.members};
    memset(particles->cloud_start, 0, grid_start_count(grid) * sizeof *particles->cloud_start);
}

uint32_t particles_add(particles *particles, place at)
{
    ASSERT(particles->count.members < particles->capacity);
    const uint32_t slot = particles->count.slots++, member = particles->count.members++;
    particles->count.living++;
    particles->slot_of[member] = slot;
    columns_start(&particles->at, slot, member, at);
    return slot;
}

void particles_vacate(const particles *particles, uint32_t slot, uint32_t fate)
{
    ASSERT(particles->slot_of[particles->at.member[slot]] == slot && fate >= MERGED_INTO);
    particles->slot_of[particles->at.member[slot]] = fate;
    columns_start(&particles->at, slot, VACANT, particles_place(particles, slot));
}

uint32_t particles_cloud_of(const particles *particles, const cloud_grid *grid, uint32_t slot)
{
    const size_t pitch = grid->side + 1;
    const uint32_t band = last_start(particles->cloud_start, grid->side, pitch, slot);
    return band * grid->side +
           last_start(particles->cloud_start + band * pitch, grid->side, 1, slot);
}

/* Consecutive rows or columns of clouds, round the wrap. */
typedef struct cloud_span {
    uint32_t first, count;
} cloud_span;

/* The span that an arc covers, given the clouds in which it begins and ends. */
static cloud_span span_of(const cloud_grid *grid, double half_arc, uint32_t first, uint32_t last)
{
    const double quarter_turn = 0.25; /* From there the two ends may meet in one cloud. */
    if (half_arc >= quarter_turn) return (cloud_span){0, grid->side};
    return (cloud_span){first, ((last - first) & (grid->side - 1)) + 1};
}

static void visit_band(const particles *particles, const cloud_grid *grid, uint32_t band,
                       cloud_span columns, range_visitor *visit, void *context)
{
    const uint32_t *start = &particles->cloud_start[(size_t)band * (grid->side + 1)];
    const uint32_t end = columns.first + columns.count;
    const slot_range before_wrap = {start[columns.first], start[min_u32(end, grid->side)]};
    const slot_range after_wrap = {start[0], start[max_u32(end, grid->side) - grid->side]};
    if (before_wrap.begin < before_wrap.end) visit(context, before_wrap);
    if (after_wrap.begin < after_wrap.end) visit(context, after_wrap);
}

void particles_visit_near(const particles *particles, const cloud_grid *grid, place centre,
                          double radius, range_visitor *visit, void *context)
{
    const skin *skin = &grid->skin;
    const double rounding_margin = 1.001;
    const double reach = (radius + particles->count.drift) * rounding_margin;
    const double tube_arc = min_f64(reach / (TWO_PI * skin->tube_radius), 0.5);
    /* Rings are shortest at the end of the reach that is nearest the throat. */
    const double innermost = min_f64(__builtin_fabs(angle_between(0, centre.tube)) + tube_arc, 0.5);
    const double ring_arc = min_f64(reach / (TWO_PI * skin_axis_distance(skin, innermost)), 0.5);
    const uint32_t tube_reach = angle_of(tube_arc) + 1, ring_reach = angle_of(ring_arc) + 1;
    const uint32_t shift = 32 - grid->side_bits;

    const cloud_span bands = span_of(grid, tube_arc, grid_band_of(grid, centre.tube - tube_reach),
                                     grid_band_of(grid, centre.tube + tube_reach));
    const cloud_span columns = span_of(grid, ring_arc, (centre.ring - ring_reach) >> shift,
                                       (centre.ring + ring_reach) >> shift);
    for (uint32_t i = 0; i < bands.count; i++)
        visit_band(particles, grid, (bands.first + i) & (grid->side - 1), columns, visit, context);
}
