/* Small scenes set up by hand. */
#include "support/staged.h"

#include "matter/gas.h"

#include <math.h>
#include <stdio.h>

enum { SIDE = 256, MIDDLE = 100 };

bpt_universe *staged(const char *settings, const bpt_body *bodies, size_t count)
{
    char all[512];
    snprintf(all, sizeof all,
             "bodies=1 skin=flat expansion=false gravity=1e-12 cooling=false mergers=false "
             "feedback=false site_density=0 sound_speed=100 "
             "depletion_time=2 shielding_metals=0 %s",
             settings);
    bpt_universe *universe = universe_at(BPT_MILESTONE_PHYSICAL_NOVA, all);
    assert_ok(bpt_universe_set_bodies(universe, bodies, count));
    return universe;
}

bpt_body staged_body(double ring_cells, double tube_cells, double mass)
{
    return (bpt_body){
        .ring = (MIDDLE + ring_cells) / SIDE, .tube = (MIDDLE + tube_cells) / SIDE, .mass = mass};
}

bpt_well staged_well(double ring_cells, double tube_cells, double mass)
{
    const bpt_body at = staged_body(ring_cells, tube_cells, mass);
    return (bpt_well){.ring = at.ring, .tube = at.tube, .mass = mass};
}

bpt_body body_of_member(const bpt_universe *universe, uint32_t member)
{
    bpt_body body;
    assert_ok(bpt_universe_body(universe, universe->matter.bodies.count.first_id + member, &body));
    return body;
}

uint32_t cloud_of_member(const bpt_universe *universe, uint32_t member)
{
    const particles *bodies = &universe->matter.bodies;
    return particles_cloud_of(bodies, &universe->matter.grid, bodies->slot_of[member]);
}

void plant_stars(bpt_universe *universe, uint32_t member, float suns, uint32_t count,
                 bool metal_free)
{
    matter *matter = &universe->matter;
    const double cells = universe->stars.settings.cells_per_sun * suns * count;
    assert_true(gas_lock(matter, matter->bodies.slot_of[member], cells) == cells);
    stars *stars = &universe->stars;
    const uint32_t index = stars->totals.lots++;
    lot_write(stars, index,
              (lot){.cells = cells,
                    .birth_suns = suns,
                    .count = count,
                    .body = member,
                    .born_tick = universe->tick,
                    .kind = (uint8_t)light_class(suns),
                    .metal_free = metal_free});
    stars_restored(stars, universe->tick, &universe->workers);
}
