/* The records of format 1, as release 0.1.0 wrote them. Nothing here may ever change, so nothing
 * here depends on the structs of today. */
#include "snapshot/format_1.h"

#include <string.h>

#define AT(name, type, offset)                                                                     \
    {                                                                                              \
#name, STATE_##type, offset, 1, 0, 0                                                       \
    }
#define EACH(name, type, offset, count, stride)                                                    \
    {                                                                                              \
#name, STATE_##type, offset, count, stride, 0                                              \
    }

static const state_field U8[] = {AT(value, U8, 0)}, U32[] = {AT(value, U32, 0)},
                         F32[] = {AT(value, F32, 0)}, F64[] = {AT(value, F64, 0)};

static const state_field PARAMETER[] = {EACH(name, U8, 0, 32, 1), AT(bits, U64, 32)};

static const state_field COMMAND[] = {
    AT(tick, U32, 0),    AT(kind, U32, 4),    AT(ring, F64, 8),  AT(tube, F64, 16),
    AT(v_ring, F64, 24), AT(v_tube, F64, 32), AT(mass, F64, 40), AT(radius, F64, 48),
    AT(speed, F64, 56),  AT(metals, F32, 64), AT(red, F32, 68),  AT(green, F32, 72),
    AT(blue, F32, 76),   AT(count, U32, 80),  AT(tag, U32, 84),
};

static const state_field SUMMARY[] = {
    AT(size, U32, 0),
    AT(tick, U32, 4),
    AT(epoch, U32, 8),
    AT(bodies, U32, 12),
    AT(lots, U32, 16),
    AT(wells, U32, 20),
    AT(well_sites, U32, 24),
    AT(wells_feeding, U32, 28),
    AT(first_star_tick, U32, 32),
    AT(peak_tick, U32, 36),
    AT(stars_born, U64, 40),
    AT(metal_free_stars_born, U64, 48),
    AT(stars_shining, U64, 56),
    EACH(kinds, U64, 64, 13, 8),
    AT(supernovae, U64, 168),
    AT(planetary_nebulae, U64, 176),
    AT(mergers, U64, 184),
    AT(well_mergers, U64, 192),
    AT(true_stars_born, F64, 200),
    AT(true_stars_shining, F64, 208),
    AT(suns_formed, F64, 216),
    AT(metal_free_suns_formed, F64, 224),
    AT(epoch_progress, F64, 232),
    AT(age_gyr, F64, 240),
    AT(scale_factor, F64, 248),
    AT(vacuum_share, F64, 256),
    AT(fade, F64, 264),
    AT(heaviest_well, F64, 272),
};

static const state_field FLASH_BATCH[] = {
    AT(count, U32, 0),
    EACH(flashes.at.ring, U32, 4, 16, 16),
    EACH(flashes.at.tube, U32, 8, 16, 16),
    EACH(flashes.body, U32, 12, 16, 16),
    EACH(flashes.strength, F32, 16, 16, 16),
};

static const state_field HISTORY_ROW[] = {
    AT(tick, U32, 0),         AT(bodies, U32, 4),
    AT(wells, U32, 8),        AT(wells_feeding, U32, 12),
    AT(stars_born, U64, 16),  AT(supernovae, U64, 24),
    AT(suns_formed, F64, 32), AT(metal_free_suns_formed, F64, 40),
    AT(age_gyr, F64, 48),     AT(scale_factor, F64, 56),
};

static const state_field PLACE[] = {AT(ring, U32, 0), AT(tube, U32, 4)};
static const state_field FIELD_STATE[] = {AT(generations, U32, 0), AT(uneven, U32, 4)};

static const state_field MATTER_TOTALS[] = {
    AT(initial, F64, 0),    AT(added, F64, 8),         AT(radiated, F64, 16),
    AT(vacuum, F64, 24),    AT(scale, F64, 32),        AT(closing_kick, F64, 40),
    AT(mergers, U64, 48),   AT(well_mergers, U64, 56), AT(strays, U64, 64),
    AT(condensed, U64, 72),
};

static const state_field COUNTS[] = {
    AT(slots, U32, 0),     AT(living, U32, 4), AT(members, U32, 8),
    AT(first_id, U32, 12), AT(drift, F64, 16),
};

static const state_field BODY[] = {
    AT(gas, F64, 0),   AT(locked, F64, 8),        AT(metals, F32, 16),
    AT(spin, F32, 20), AT(settled_mass, F32, 24), AT(colour, U32, 28),
};

static const state_field WELL[] = {
    AT(mass, F64, 0),   AT(store, F64, 8),    AT(eddington, F64, 16),
    AT(awake, U32, 24), AT(feeding, U32, 28),
};

static const state_field STARS_TOTALS[] = {
    AT(born, U64, 0),
    AT(metal_free_born, U64, 8),
    AT(supernovae, U64, 16),
    AT(planetary_nebulae, U64, 24),
    AT(suns_formed, F64, 32),
    AT(metal_free_suns_formed, F64, 40),
    AT(background_metals, F64, 48),
    AT(first_star_tick, U32, 56),
    AT(lots, U32, 60),
};

static const state_field LOT[] = {
    AT(cells, F64, 0),  AT(birth_suns, F32, 8), AT(metals, F32, 12),
    AT(count, U32, 16), AT(member, U32, 20),    AT(born_tick, U32, 24),
    AT(kind, U8, 28),   AT(metal_free, U8, 29), AT(mass_bin, I16, 30),
};

#define SECTION(name, fields, bytes)                                                               \
    {                                                                                              \
        name,                                                                                      \
        {                                                                                          \
            fields, sizeof(fields) / sizeof *(fields), bytes                                       \
        }                                                                                          \
    }
#define PARTICLES(set, records)                                                                    \
    SECTION(set ".count", COUNTS, 24), SECTION(set ".ring", U32, 4), SECTION(set ".tube", U32, 4), \
        SECTION(set ".p_ring", F32, 4), SECTION(set ".p_tube", F32, 4),                            \
        SECTION(set ".mass", F32, 4), SECTION(set ".gas", F32, 4),                                 \
        SECTION(set ".hot_until", U32, 4), SECTION(set ".member", U32, 4),                         \
        SECTION(set ".slot_of", U32, 4), SECTION(set ".clouds", U32, 4),                           \
        SECTION(set ".records", records, 32)

static const struct {
    const char *name;
    state_layout layout;
} SECTIONS[] = {
    SECTION("config.parameters", PARAMETER, 40),
    SECTION("commands.count", U32, 4),
    SECTION("commands.log", COMMAND, 88),
    SECTION("step.tick", U32, 4),
    SECTION("step.summary", SUMMARY, 280),
    SECTION("step.flashes", FLASH_BATCH, 260),
    SECTION("step.history", HISTORY_ROW, 64),
    SECTION("step.proto_well_count", U32, 4),
    SECTION("step.proto_wells", PLACE, 8),
    SECTION("nova.field", FIELD_STATE, 8),
    SECTION("nova.colours", U8, 1),
    SECTION("nova.amounts", F32, 4),
    SECTION("matter.totals", MATTER_TOTALS, 80),
    PARTICLES("matter.bodies", BODY),
    PARTICLES("matter.wells", WELL),
    SECTION("matter.potential", F32, 4),
    SECTION("stars.totals", STARS_TOTALS, 64),
    SECTION("stars.pending", F64, 8),
    SECTION("stars.lots", LOT, 32),
};

bool format_1_layout(const char *section, state_layout *layout)
{
    for (size_t index = 0; index < sizeof SECTIONS / sizeof *SECTIONS; index++) {
        if (strcmp(SECTIONS[index].name, section) != 0) continue;
        *layout = SECTIONS[index].layout;
        return true;
    }
    return false;
}
