/* The Physical Nova: bodies laid where the data lies, and set moving along the ripples. */
#include "core/math/colour.h"
#include "core/math/random.h"
#include "matter/gravity/strips.h"
#include "matter/initial/lattice.h"
#include "matter/initial/ripples.h"

/* The equal-area map is taken as straight over this share of a mesh row. */
enum { STEPS_PER_ROW = 4 };

typedef struct laying {
    const matter *matter;
    const float *amount;
    const uint8_t *rgba;
    lattice lattice;
} laying;

/* The lattice's points are dealt evenly to the bands; the first sort moves any that are amiss. */
static slot_range lattice_share(const matter *matter, uint32_t band)
{
    const uint64_t bodies = matter->settings.bodies;
    const uint32_t bits = matter->grid.side_bits;
    return (slot_range){(uint32_t)(bodies * band >> bits), (uint32_t)(bodies * (band + 1) >> bits)};
}

/* Sets sums[i] to the total before item i, for i up to `count`. */
static void accumulate(double *sums, const float *items, uint32_t count)
{
    sums[0] = 0;
    for (uint32_t i = 0; i < count; i++) sums[i + 1] = sums[i] + items[i];
}

/* Where a share of the total is reached, in items, which is never inside an empty one. */
static double quantile(const double *sums, uint32_t count, double share)
{
    const double almost_all = 1 - 0x1p-40;
    const double wanted = sums[count] * share * almost_all;
    uint32_t item = 0;
    for (uint32_t step = count / 2; step > 0; step /= 2)
        item += sums[item + step] <= wanted ? step : 0;
    return item + almost_all * (wanted - sums[item]) / (sums[item + 1] - sums[item]);
}

static void total_rows(const matter *matter, const float *amount)
{
    const uint32_t side = matter->grid.skin.side;
    matter->row_totals[0] = 0;
    for (uint32_t row = 0; row < side; row++) {
        accumulate(matter->column_totals, amount + (size_t)row * side, side);
        matter->row_totals[row + 1] = matter->row_totals[row] + matter->column_totals[side];
    }
}

/* Turns rows that only grow into tube angles, by walking up the tube in short steps. */
typedef struct tube_walk {
    double step, tube, row, next_row;
} tube_walk;

static tube_walk walk_from(const skin *skin, double row)
{
    const double step = 1.0 / (STEPS_PER_ROW * skin->side);
    const double tube = (uint32_t)(skin_tube_of(skin, row) / step) * step;
    return (tube_walk){step, tube, skin_row_of(skin, tube), skin_row_of(skin, tube + step)};
}

static double walk_to(tube_walk *walk, const skin *skin, double row)
{
    while (walk->next_row <= row) {
        walk->tube += walk->step;
        walk->row = walk->next_row;
        walk->next_row = skin_row_of(skin, walk->tube + walk->step);
    }
    return walk->tube + walk->step * (row - walk->row) / (walk->next_row - walk->row);
}

static double lattice_row(const laying *job, uint32_t point)
{
    const uint32_t side = job->matter->grid.skin.side;
    const double share = (point + 0.5) / job->matter->settings.bodies;
    return job->amount ? quantile(job->matter->row_totals, side, share) / side : share;
}

/* Until the Physical Nova, a record's colour is the number of the body's cell in the field. */
static void lay_band(void *context, uint32_t band, uint32_t worker)
{
    const laying *job = context;
    const matter *matter = job->matter;
    const skin *skin = &matter->grid.skin;
    const uint32_t side = skin->side;
    const slot_range points = lattice_share(matter, band);
    if (points.begin == points.end) return;

    const uint32_t first_ring =
        (uint32_t)random_bits(random_key_for(matter->settings.seed, RANDOM_LATTICE), 0);
    uint32_t column = lattice_column(job->lattice, points.begin);
    const random_key spins = random_key_for(matter->settings.seed, RANDOM_SPIN);
    const double mass = (double)side * side / matter->settings.bodies;
    double *columns = matter->column_totals + (size_t)worker * (side + 1);
    uint32_t summed_row = side;
    tube_walk walk = walk_from(skin, lattice_row(job, points.begin));

    for (uint32_t point = points.begin; point < points.end; point++) {
        const double row = lattice_row(job, point);
        const uint32_t field_row = (uint32_t)(row * side);
        uint32_t ring = first_ring + lattice_angle(job->lattice, column);
        column = lattice_next_column(job->lattice, column);
        if (job->amount) {
            if (summed_row != field_row)
                accumulate(columns, job->amount + (size_t)field_row * side, side);
            summed_row = field_row;
            ring = (uint32_t)(quantile(columns, side, angle_turns(ring)) / side * 0x1p32);
        }
        const uint32_t tube = (uint32_t)(int64_t)(walk_to(&walk, skin, row) * 0x1p32);
        columns_start(&matter->bodies.at, point, point, (place){ring, tube});
        matter->bodies.at.mass[point] = matter->bodies.at.gas[point] = (float)mass;
        matter->body[point] =
            (body_record){.gas = mass,
                          .spin = (float)((int)(random_bits(spins, point) & 2) - 1),
                          .colour = field_row * side + (ring >> (32 - skin->side_bits))};
    }
}

static void lay_bodies(matter *matter, const float *amount, const workers *workers)
{
    const cloud_grid *grid = &matter->grid;
    const uint32_t count = matter->settings.bodies;
    laying job = {matter, amount, NULL, lattice_of(count)};
    if (amount) total_rows(matter, amount);
    workers_run(workers, grid->side, lay_band, &job);

    matter->bodies.count = (particle_counts){.slots = count, .living = count, .members = count};
    for (uint32_t band = 0; band < grid->side; band++) {
        uint32_t *start = &matter->bodies.cloud_start[(size_t)band * (grid->side + 1)];
        start[0] = lattice_share(matter, band).begin;
        start[grid->side] = lattice_share(matter, band).end;
    }
}

static void lay_wells_and_sort(matter *matter, const workers *workers)
{
    particles_clear(&matter->wells, &matter->grid);
    matter->wells.count.first_id = 0;
    for (uint32_t well = 0; well < matter->proto_well_count; well++) {
        matter->well[well] = (well_record){.mass = matter->settings.site_mass};
        matter_refresh_well(matter, particles_add(&matter->wells, matter->proto_wells[well]));
    }
    matter_sort(matter, workers);
}

static void scale_momenta(const particles *particles, float factor)
{
    for (uint32_t slot = 0; slot < particles->count.slots; slot++) {
        particles->at.p_ring[slot] *= factor;
        particles->at.p_tube[slot] *= factor;
    }
}

/* Zel'dovich's approximation is one leapfrog step in the force of the ripples. */
static void displace(matter *matter, const workers *workers)
{
    const matter_settings *settings = &matter->settings;
    const motion step = {(float)settings->birth_growth, 1, (float)settings->skin.side / 8};
    const float momentum = (float)(settings->birth_momentum / settings->birth_growth);
    strips_move(matter, step, NULL, workers);
    scale_momenta(&matter->bodies, momentum);
    scale_momenta(&matter->wells, momentum);
    matter->totals.strays = 0;
}

/* Each filter of the ripples is applied twice. */
enum {
    STAGE_NOISE,
    STAGE_SMOOTHING,
    STAGE_SMOOTH,
    STAGE_SMOOTH_AGAIN,
    STAGE_CUTOFF,
    STAGE_CUT,
    STAGE_CUT_AGAIN,
    STAGE_NORMALISE,
    STAGE_PROTO_WELLS,
    STAGE_GRAVITY,
    STAGE_DISPLACEMENT,
    STAGE_BODIES,
    STAGE_WELLS,
    STAGE_DISPLACE,
    STAGE_FORCE,
};
_Static_assert(STAGE_PROTO_WELLS + 1 == MATTER_PROTO_WELL_STAGES &&
                   STAGE_FORCE + 1 == MATTER_STAGES,
               "matter.h counts the stages");

static void prepare_stage(matter *matter, uint32_t stage, const float *amount,
                          const workers *workers)
{
    switch (stage) {
    case STAGE_NOISE: ripples_draw_noise(matter, workers); break;
    case STAGE_SMOOTHING: ripples_prepare_smoothing(matter, workers); break;
    case STAGE_SMOOTH:
    case STAGE_SMOOTH_AGAIN: ripples_smooth(matter, workers); break;
    case STAGE_CUTOFF: ripples_prepare_cutoff(matter, workers); break;
    case STAGE_CUT:
    case STAGE_CUT_AGAIN: ripples_cut_long_waves(matter, workers); break;
    case STAGE_NORMALISE: ripples_normalise(matter, workers); break;
    case STAGE_PROTO_WELLS: ripples_lay_proto_wells(matter, amount, workers); break;
    case STAGE_GRAVITY: ripples_prepare_gravity(matter, workers); break;
    case STAGE_DISPLACEMENT: ripples_find_displacement(matter, workers); break;
    case STAGE_BODIES: lay_bodies(matter, amount, workers); break;
    case STAGE_WELLS: lay_wells_and_sort(matter, workers); break;
    case STAGE_DISPLACE: displace(matter, workers); break;
    default: strips_solve(matter, workers); break;
    }
}

void matter_prepare(matter *matter, uint32_t stages, const float *amount, const workers *workers)
{
    ASSERT(!matter->totals.condensed);
    while (matter->stages_prepared < min_u32(stages, MATTER_STAGES))
        prepare_stage(matter, matter->stages_prepared++, amount, workers);
}

static void colour_band(void *context, uint32_t band, uint32_t worker)
{
    const laying *job = context;
    const slot_range members = lattice_share(job->matter, band);
    (void)worker;
    for (uint32_t member = members.begin; member < members.end; member++) {
        uint32_t *colour = &job->matter->body[member].colour;
        *colour = colour_of_bytes(job->rgba + (size_t)*colour * 4);
    }
}

void matter_condense(matter *matter, const float *amount, const uint8_t *rgba,
                     const workers *workers)
{
    const matter_settings *settings = &matter->settings;
    laying job = {.matter = matter, .rgba = rgba};
    matter_prepare(matter, MATTER_STAGES, amount, workers);
    workers_run(workers, matter->grid.side, colour_band, &job);
    matter->totals = (matter_totals){.initial = (double)settings->skin.side * settings->skin.side +
                                                matter->proto_well_count * settings->site_mass,
                                     .scale = settings->birth_scale,
                                     .condensed = 1};
}
