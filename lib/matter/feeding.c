/* The wells' waking and their episodes. Steady feeding would blow a lasting ring round each. */
#include "matter/feeding.h"

#include "core/math/exact.h"

/* An episode is over once it has faded to this share of the Eddington rate. */
static const double QUIET_EDDINGTON = 0.001;

static well_record *well_in(const matter *matter, uint32_t slot)
{
    const uint32_t member = matter->wells.at.member[slot];
    return member == VACANT ? NULL : &matter->well[member];
}

void feeding_wake(matter *matter, uint32_t cloud, events *events)
{
    const slot_range slots = particles_cloud(&matter->wells, &matter->grid, cloud);
    for (uint32_t slot = slots.begin; slot < slots.end; slot++) {
        well_record *well = well_in(matter, slot);
        if (!well || well->awake) continue;
        well->awake = true;
        events_report(events, particles_place(&matter->wells, slot),
                      (bpt_event){.kind = BPT_EVENT_WELL_WOKE,
                                  .id = particles_id(&matter->wells, slot),
                                  .other = BPT_NO_ID,
                                  .mass = (float)well->mass,
                                  .count = 1});
    }
}

uint32_t feeding_central_well(const matter *matter, uint32_t cloud)
{
    const slot_range slots = particles_cloud(&matter->wells, &matter->grid, cloud);
    uint32_t central = VACANT;
    double heaviest = -1;
    for (uint32_t slot = slots.begin; slot < slots.end; slot++) {
        const well_record *well = well_in(matter, slot);
        if (!well || !well->awake || well->mass <= heaviest) continue;
        central = slot;
        heaviest = well->mass;
    }
    return central;
}

/* `salpeter_times` is the length of a tick. Returns the mass radiated. */
static double eat(well_record *well, double salpeter_times, double drained_share,
                  double radiated_share)
{
    const double limit = well->mass * salpeter_times;
    const double food = min_f64(well->store * drained_share, limit);
    const double radiated = food * radiated_share;
    well->eddington = limit > 0 ? food / limit : 0;
    well->feeding = well->eddington >= QUIET_EDDINGTON;
    well->store -= food;
    well->mass += food - radiated;
    return radiated;
}

feeding_census feeding_advance(matter *matter)
{
    const matter_settings *settings = &matter->settings;
    const double salpeter_times = TICK_FLIPS / settings->salpeter_time;
    const double drained_share = 1 - exact_exp(-salpeter_times);

    feeding_census census = {0};
    for (uint32_t slot = 0; slot < matter->wells.count.slots; slot++) {
        well_record *well = well_in(matter, slot);
        if (!well || !well->awake) continue;
        if (well->feeding || well->store >= settings->well_trigger * well->mass) {
            matter->totals.radiated +=
                eat(well, salpeter_times, drained_share, settings->well_radiated);
            matter_refresh_well(matter, slot);
        } else {
            well->eddington = 0;
        }
        census.awake++;
        census.feeding += well->eddington >= SEYFERT_EDDINGTON;
    }
    return census;
}
