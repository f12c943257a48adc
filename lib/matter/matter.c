/* The order of a tick of matter, and editing between ticks. */
#include "matter/matter.h"

#include "core/math/exact.h"
#include "matter/gravity/strips.h"
#include "matter/mergers/mergers.h"
#include "matter/store/sort.h"

/* Under gravity alone only the deposit needs the sort. A sort costs about as much as this share
 * of the bodies straying once. */
static const double STRAYS_WORTH_A_SORT = 0.125;

/* Only mergers need an order finer than the clouds; and the deposit is quicker without one, when
 * bodies that follow each other seldom share a cell. */
void matter_sort(matter *matter, const workers *workers)
{
    const cloud_grid *grid = &matter->grid;
    const sort_order sets[] = {{&matter->bodies, bodies_can_merge(&matter->settings)
                                                     ? particles_fine_bits(&matter->bodies, grid)
                                                     : grid->side_bits},
                               {&matter->wells, grid->side_bits}};
    particles_sort(sets, matter->wells.count.slots > 0 ? 2 : 1, grid, workers);
    matter->totals.strays = 0;
}

static bool sort_is_due(const matter *matter, bool round_begins)
{
    const bool order_is_read =
        matter->settings.clouds || matter->settings.mergers || matter->wells.count.living > 0;
    return (round_begins && order_is_read) ||
           (double)matter->totals.strays > STRAYS_WORTH_A_SORT * matter->bodies.count.living;
}

void matter_advance(matter *matter, const expansion_step *step, const workers *workers,
                    events *events, stopwatch *watch)
{
    const bool round_begins = step->tick % matter->settings.round_ticks == 1;
    const motion leap = {(float)(matter->totals.closing_kick + step->opening_kick),
                         (float)step->drift,
                         (float)(matter->settings.light_speed * TICK_FLIPS / step->drift)};

    if (sort_is_due(matter, round_begins)) matter_sort(matter, workers);
    stopwatch_lap(watch, BPT_PHASE_SORT);

    matter->merged_count = 0;
    if (round_begins && bodies_can_merge(&matter->settings)) merge_bodies(matter, workers, events);
    stopwatch_lap(watch, BPT_PHASE_MERGERS);

    strips_move(matter, leap, step, workers);
    matter->totals.scale = step->scale;
    matter->totals.closing_kick = step->closing_kick;
    stopwatch_lap(watch, BPT_PHASE_MOVE);

    strips_solve(matter, workers);
    stopwatch_lap(watch, BPT_PHASE_SOLVE);
}

/* The closing half kick, with the result multiplied by `factor`. */
static motion closing_motion(const matter *matter, double factor)
{
    return (motion){(float)matter->totals.closing_kick, (float)factor,
                    (float)(matter->settings.light_speed * matter_scale_squared(matter))};
}

static void find_velocities(const matter *matter, const particles *particles, slot_range slots,
                            float *v_ring, float *v_tube, const workers *workers)
{
    RUN_KERNEL(workers, kicked_momenta, matter->mesh, particles, slots,
               closing_motion(matter, 1 / matter_scale_squared(matter)), v_ring, v_tube);
}

void bodies_velocities(const matter *matter, slot_range slots, float *v_ring, float *v_tube,
                       const workers *workers)
{
    find_velocities(matter, &matter->bodies, slots, v_ring, v_tube, workers);
}

void wells_velocities(const matter *matter, slot_range slots, float *v_ring, float *v_tube,
                      const workers *workers)
{
    find_velocities(matter, &matter->wells, slots, v_ring, v_tube, workers);
}

static void synchronise_particles(const matter *matter, const particles *particles,
                                  const workers *workers)
{
    const slot_range slots = {0, particles_sorted_slots(particles, &matter->grid)};
    RUN_KERNEL(workers, kicked_momenta, matter->mesh, particles, slots, closing_motion(matter, 1),
               particles->at.p_ring, particles->at.p_tube);
}

void matter_synchronise(matter *matter, const workers *workers)
{
    synchronise_particles(matter, &matter->bodies, workers);
    synchronise_particles(matter, &matter->wells, workers);
    matter->totals.closing_kick = 0;
}

void matter_clear_bodies(matter *matter)
{
    particles_clear(&matter->bodies, &matter->grid);
}

void matter_clear_wells(matter *matter)
{
    particles_clear(&matter->wells, &matter->grid);
}

static void set_velocity(const matter *matter, particles *particles, uint32_t slot, double v_ring,
                         double v_tube)
{
    /* Scaled by the greater part first, so that no finite velocity overflows when squared. */
    const double light = matter->settings.light_speed;
    const double unit = max_f64(max_f64(__builtin_fabs(v_ring), __builtin_fabs(v_tube)), light);
    const double ring = v_ring / unit, tube = v_tube / unit;
    const double to_momentum = matter_scale_squared(matter) * light /
                               max_f64(exact_sqrt(ring * ring + tube * tube), light / unit);
    particles->at.p_ring[slot] = (float)(ring * to_momentum);
    particles->at.p_tube[slot] = (float)(tube * to_momentum);
}

/* A newcomer is outside the bands, so the settle's closing kick passes it by. */
static uint32_t add_member(const matter *matter, particles *particles, newcomer newcomer)
{
    const uint32_t slot = particles_add(particles, newcomer.at);
    set_velocity(matter, particles, slot, newcomer.v_ring, newcomer.v_tube);
    return slot;
}

static void relaunch(const matter *matter, particles *particles, uint32_t slot, newcomer to)
{
    ASSERT(matter->totals.closing_kick == 0);
    particles->at.ring[slot] = to.at.ring;
    particles->at.tube[slot] = to.at.tube;
    set_velocity(matter, particles, slot, to.v_ring, to.v_tube);
}

void matter_relaunch_body(matter *matter, uint32_t slot, newcomer to)
{
    relaunch(matter, &matter->bodies, slot, to);
}

void matter_relaunch_well(matter *matter, uint32_t slot, newcomer to)
{
    relaunch(matter, &matter->wells, slot, to);
}

void matter_add_body(matter *matter, newcomer newcomer, body_record record)
{
    matter->body[matter->bodies.count.members] = record;
    matter_refresh_body(matter, add_member(matter, &matter->bodies, newcomer));
}

void matter_add_well(matter *matter, newcomer newcomer, well_record record)
{
    matter->well[matter->wells.count.members] = record;
    matter_refresh_well(matter, add_member(matter, &matter->wells, newcomer));
}

void matter_settle(matter *matter, const workers *workers)
{
    matter_synchronise(matter, workers);
    matter_sort(matter, workers);
    strips_move(matter, closing_motion(matter, 0), NULL, workers);
    strips_solve(matter, workers);
}
