/* Reading galaxies, their histories and their mergers. */
#include "core/math/float_mode.h"
#include "galaxies/members.h"
#include "galaxies/nucleus.h"
#include "matter/feeding.h"
#include "query/reading.h"

#include <inttypes.h>

const char *bpt_morphology_name(bpt_morphology morphology)
{
    static const char *const NAMES[BPT_MORPHOLOGY_COUNT] = {"spiral", "barred", "irregular",
                                                            "lenticular", "elliptical"};
    return (uint32_t)morphology < BPT_MORPHOLOGY_COUNT ? NAMES[morphology] : NULL;
}

static bpt_galaxy_label label_of(double eddington, uint32_t stars)
{
    if (eddington < SEYFERT_EDDINGTON) return BPT_GALAXY_QUIET;
    if (stars == 0) return BPT_GALAXY_FEEDING;
    return eddington < QUASAR_EDDINGTON ? BPT_GALAXY_SEYFERT : BPT_GALAXY_QUASAR;
}

static bool is_newly_a_quasar(const galaxy *own)
{
    return label_of(own->eddington[0], own->census.shining) == BPT_GALAXY_QUASAR &&
           own->eddington[1] < QUASAR_EDDINGTON;
}

static uint32_t mergers_of(const galaxies *galaxies, const galaxy *host)
{
    uint32_t count = 0;
    for (uint32_t member = host->last_merged; member != NO_GALAXY; count++)
        member = galaxies->records[member].end.earlier;
    return count;
}

static bpt_galaxy describe_galaxy(const bpt_universe *u, uint32_t slot, float v_ring, float v_tube)
{
    const well_record *well = well_record_in(&u->matter, slot);
    const galaxy *own = &u->galaxies.records[well_member(&u->matter, slot)];
    const place at = well_place(&u->matter, slot);
    const uint32_t id = well_id(&u->matter, slot);
    const survey_clock clock =
        survey_clock_of(own, u->tick, PHYSICAL_NOVA_TICK, u->settings.timeline.life_ticks);
    const nucleus shown = nucleus_at(own, id, clock, u->tick);
    return (bpt_galaxy){.well = id,
                        .cloud = well_cloud(&u->matter, slot),
                        .bodies = own->census.bodies,
                        .label = label_of(well->eddington, own->census.shining),
                        .ring = angle_turns(at.ring),
                        .tube = angle_turns(at.tube),
                        .stars = own->census.shining,
                        .star_mass = own->census.star_cells,
                        .gas = own->census.gas_cells,
                        .formation_rate = own->traits.rate,
                        .well_mass = well->mass,
                        .eddington = well->eddington,
                        .v_ring = v_ring,
                        .v_tube = v_tube,
                        .suns_formed = own->traits.formed_suns,
                        .radius = own->traits.radius,
                        .bulge_share = galaxy_bulge_share(&own->traits),
                        .metals = own->traits.metals,
                        .spin = own->spin,
                        .red = own->traits.rgb[0],
                        .green = own->traits.rgb[1],
                        .blue = own->traits.rgb[2],
                        .morphology = own->morphology,
                        .founded_tick = own->founded_tick,
                        .mergers = mergers_of(&u->galaxies, own),
                        .gas_suns = own->census.gas_cells / u->settings.scale.cells_per_sun,
                        .well_suns = well->mass / u->settings.scale.cells_per_sun,
                        .quasar_tick = is_newly_a_quasar(own) ? nucleus_onset(id, clock) : 0,
                        .shown_eddington = (float)nucleus_ease(shown, 0, shown.from, shown.to)};
}

size_t bpt_universe_galaxies_sized(const bpt_universe *universe, bpt_galaxy *galaxies,
                                   size_t capacity, size_t galaxy_size)
{
    EXACT_FLOATS;
    background_await(universe);
    const matter *held = &universe->matter;
    const slot_range slots = {0, capacity > 0 ? wells_count(held).slots : 0};
    size_t written = 0;
    FOR_EACH_BLOCK (block, slots) {
        float v_ring[READ_BLOCK], v_tube[READ_BLOCK];
        wells_velocities(held, block, v_ring, v_tube, &universe->workers);
        for (uint32_t slot = block.begin; slot < block.end && written < capacity; slot++) {
            if (well_member(held, slot) == VACANT || !well_record_in(held, slot)->awake) continue;
            const bpt_galaxy galaxy = describe_galaxy(universe, slot, v_ring[slot - block.begin],
                                                      v_tube[slot - block.begin]);
            RECORD_PUT(galaxies, galaxy_size, written++, &galaxy);
        }
    }
    return universe->galaxies.lasting;
}

static void put_galaxy(const bpt_universe *u, uint32_t slot, bpt_galaxy *galaxy, size_t galaxy_size)
{
    float v_ring[MAX_LANES], v_tube[MAX_LANES];
    wells_velocities(&u->matter, (slot_range){slot, slot + 1}, v_ring, v_tube, &u->workers);
    const bpt_galaxy found = describe_galaxy(u, slot, v_ring[0], v_tube[0]);
    RECORD_PUT(galaxy, galaxy_size, 0, &found);
}

bpt_status bpt_universe_galaxy_at_sized(const bpt_universe *universe, double ring, double tube,
                                        bpt_galaxy *galaxy, size_t galaxy_size)
{
    EXACT_FLOATS;
    REQUIRE_IDLE(universe);
    REQUIRE(galaxy);
    TRY(RECORDS_CHECK(galaxy, galaxy_size, 0));
    const matter *held = &universe->matter;
    place at;
    TRY(place_from_host(ring, tube, &at));
    if (!held->totals.condensed)
        return FAIL(BPT_ERROR_NOT_FOUND, "there is no galaxy before the Physical Nova");
    const uint32_t member = galaxy_at_place(held, at, &universe->workers);
    if (member == NO_GALAXY)
        return FAIL(BPT_ERROR_NOT_FOUND,
                    "there is no galaxy there: no woken well is within %d cells", BPT_GALAXY_REACH);
    put_galaxy(universe, well_slot(held, member), galaxy, galaxy_size);
    return BPT_OK;
}

static bpt_status find_member(const bpt_universe *universe, uint32_t id, uint32_t *member)
{
    const particle_counts wells = wells_count(&universe->matter);
    *member = id - wells.first_id;
    if (id < wells.first_id)
        return FAIL(BPT_ERROR_NOT_FOUND, "well %" PRIu32 " has been replaced, with its galaxy", id);
    if (*member >= wells.members || universe->galaxies.records[*member].founded_tick == 0)
        return FAIL(BPT_ERROR_NOT_FOUND, "no galaxy has had the id %" PRIu32, id);
    return BPT_OK;
}

bpt_status bpt_universe_galaxy_sized(const bpt_universe *universe, uint32_t id, bpt_galaxy *galaxy,
                                     size_t galaxy_size)
{
    EXACT_FLOATS;
    REQUIRE_IDLE(universe);
    REQUIRE(galaxy);
    TRY(RECORDS_CHECK(galaxy, galaxy_size, 0));
    uint32_t member;
    TRY(find_member(universe, id, &member));
    const uint32_t heir = galaxies_heir(&universe->galaxies, member);
    if (heir == NO_GALAXY)
        return FAIL(BPT_ERROR_NOT_FOUND,
                    "galaxy %" PRIu32 " is gone: its well has drained or been removed", id);
    put_galaxy(universe, well_slot(&universe->matter, heir), galaxy, galaxy_size);
    return BPT_OK;
}

size_t bpt_universe_galaxy_mergers_sized(const bpt_universe *universe, bpt_galaxy_merger *mergers,
                                         size_t capacity, size_t merger_size)
{
    background_await(universe);
    const galaxies *all = &universe->galaxies;
    for (uint32_t member = 0; member < all->totals.records && capacity > 0; member++) {
        const galaxy *each = &all->records[member];
        if (!galaxy_has_merged(each) || each->end.order >= capacity) continue;
        const bpt_galaxy_merger merger = {.tick = each->end.tick,
                                          .id = well_id_of_member(&universe->matter, member),
                                          .into =
                                              well_id_of_member(&universe->matter, each->end.into),
                                          .mass_ratio = each->end.ratio};
        RECORD_PUT(mergers, merger_size, each->end.order, &merger);
    }
    return all->totals.mergers;
}

bpt_status bpt_universe_galaxy_history_sized(const bpt_universe *universe, uint32_t id,
                                             bpt_galaxy_history_row *rows, size_t capacity,
                                             size_t *count, size_t row_size)
{
    EXACT_FLOATS;
    REQUIRE_IDLE(universe);
    REQUIRE(count);
    if (capacity > 0) REQUIRE(rows);
    TRY(RECORDS_CHECK(rows, row_size, 0));
    uint32_t member;
    TRY(find_member(universe, id, &member));

    const galaxy *own = &universe->galaxies.records[member];
    const timeline line = universe->settings.timeline;
    const uint32_t lived = timeline_lived(line, universe->tick);
    const double row_gyr =
        line.life_ticks * universe->settings.scale.gyr_per_tick / GALAXY_AGE_BINS;
    *count = lived > 0 ? galaxy_age_bin(lived, line.life_ticks) + 1 : 0;
    for (uint32_t bin = 0; bin < *count && bin < capacity; bin++) {
        const bpt_galaxy_history_row row = {.from_gyr = bin * row_gyr,
                                            .to_gyr = (bin + 1) * row_gyr,
                                            .suns_formed = own->own[bin],
                                            .suns_accreted = own->accreted[bin],
                                            .metals = own->birth_metals[bin]};
        RECORD_PUT(rows, row_size, bin, &row);
    }
    return BPT_OK;
}
