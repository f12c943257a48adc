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

typedef struct meals {
    matter *matter;
    double salpeter_times, drained_share;
    struct {
        _Alignas(CACHE_LINE_BYTES) feeding_census census;
        double radiated;
    } of_task[WELL_TASKS];
} meals;

static void feed_task(void *context, uint32_t task, uint32_t worker)
{
    (void)worker;
    meals *job = context;
    matter *matter = job->matter;
    const matter_settings *settings = &matter->settings;
    const slot_range slots = wells_of_task(matter, task);
    feeding_census census = {0};
    double radiated = 0;
    for (uint32_t slot = slots.begin; slot < slots.end; slot++) {
        if (well_member(matter, slot) == VACANT) continue;
        well_record *well = well_edit(matter, slot);
        const bool eats =
            (well->feeding != 0) | (well->store >= settings->well_trigger * well->mass);
        census.awake += well->awake;
        if (well->awake & eats) {
            radiated += eat(well, job->salpeter_times, job->drained_share, settings->well_radiated);
            matter_refresh_well(matter, slot);
            census.feeding += well->eddington >= SEYFERT_EDDINGTON;
        } else if (well->eddington != 0) {
            well->eddington = 0;
        }
    }
    job->of_task[task].census = census;
    job->of_task[task].radiated = radiated;
}

feeding_census feeding_advance(matter *matter, const workers *workers)
{
    feeding_census census = {0};
    if (wells_count(matter).living == 0) return census;
    meals job = {.matter = matter, .salpeter_times = TICK_FLIPS / matter->settings.salpeter_time};
    job.drained_share = 1 - exact_exp(-job.salpeter_times);
    workers_run(workers, WELL_TASKS, feed_task, &job);
    for (uint32_t task = 0; task < WELL_TASKS; task++) {
        census.awake += job.of_task[task].census.awake;
        census.feeding += job.of_task[task].census.feeding;
        matter->totals.radiated += job.of_task[task].radiated;
    }
    return census;
}
