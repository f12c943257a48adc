/* The wells' waking and their episodes. Steady feeding would blow a lasting ring round each. */
#include "matter/feeding.h"

#include "core/math/exact.h"

/* An episode is over once it has faded to this share of the Eddington rate. */
static const double QUIET_EDDINGTON = 0.001;

static bool is_asleep(const matter *matter, uint32_t slot)
{
    return well_member(matter, slot) != VACANT && !well_record_in(matter, slot)->awake;
}

bool feeding_has_sleepers(const matter *matter, uint32_t cloud)
{
    const slot_range slots = wells_in_cloud(matter, cloud);
    for (uint32_t slot = slots.begin; slot < slots.end; slot++)
        if (is_asleep(matter, slot)) return true;
    return false;
}

void feeding_wake(matter *matter, uint32_t cloud, events *events)
{
    const slot_range slots = wells_in_cloud(matter, cloud);
    for (uint32_t slot = slots.begin; slot < slots.end; slot++) {
        if (!is_asleep(matter, slot)) continue;
        well_edit(matter, slot)->awake = true;
        events_report(events, well_place(matter, slot),
                      (bpt_event){.kind = BPT_EVENT_WELL_WOKE,
                                  .id = well_id(matter, slot),
                                  .other = BPT_NO_ID,
                                  .mass = (float)well_record_in(matter, slot)->mass,
                                  .count = 1});
    }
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
    for (uint32_t member = 0; member < matter->wells.count.members; member++) {
        well_record *well = &matter->well[member];
        const uint32_t slot = well_slot(matter, member);
        /* Few wells are feeding, so one branch that is seldom taken serves for all the rest. */
        const bool awake = (slot != VACANT) & (well->awake != 0);
        const bool eats =
            (well->feeding != 0) | (well->store >= settings->well_trigger * well->mass);
        census.awake += awake;
        if (!(awake & eats)) {
            well->eddington = 0;
            continue;
        }
        matter->totals.radiated +=
            eat(well, salpeter_times, drained_share, settings->well_radiated);
        matter_refresh_well(matter, slot);
        census.feeding += well->eddington >= SEYFERT_EDDINGTON;
    }
    return census;
}
