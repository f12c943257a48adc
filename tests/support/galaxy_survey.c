/* Measuring a run's galaxies. */
#include "support/galaxy_survey.h"

#include "support/testing.h"
#include "support/universes.h"

#include <stdlib.h>

enum { MOST_GALAXIES = 1 << 17 };
/* One body more or less would be too large a share of fewer. */
enum { FEWEST_BODIES = 20 };

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double quantile_of(double *values, size_t count, double share)
{
    if (count == 0) return 0;
    qsort(values, count, sizeof *values, ascending);
    return values[(size_t)(share * (double)(count - 1))];
}

static bpt_galaxy *galaxies_of(const bpt_universe *universe, size_t *count)
{
    *count = bpt_universe_galaxies(universe, NULL, 0);
    bpt_galaxy *galaxies = calloc(*count + 1, sizeof *galaxies);
    bpt_universe_galaxies(universe, galaxies, *count);
    return galaxies;
}

static void count_quasars(galaxy_watch *watch, const bpt_universe *universe)
{
    size_t count;
    bpt_galaxy *galaxies = galaxies_of(universe, &count);
    uint32_t quasars = 0;
    for (size_t i = 0; i < count; i++) quasars += galaxies[i].label == BPT_GALAXY_QUASAR;
    watch->tempos++;
    watch->quasar_tempos += quasars > 0;
    if (quasars > watch->most_quasars) watch->most_quasars = quasars;
    free(galaxies);
}

typedef struct roll {
    uint32_t had, kept, heir;
} roll;

/* A body that merged is left out, and one whose galaxy merged is kept if it is in the heir. */
void galaxy_watch_flip(galaxy_watch *watch, const bpt_universe *universe)
{
    size_t count;
    bpt_body *bodies = bodies_of(universe, &count);
    roll *rolls = calloc(MOST_GALAXIES, sizeof *rolls);
    const bool first = !watch->galaxy_of_body;
    double ids;
    uint32_t end = 0;
    assert_ok(bpt_config_get_number(bpt_universe_config(universe), "bodies", &ids));
    if (first) watch->galaxy_of_body = calloc((size_t)ids, sizeof *watch->galaxy_of_body);

    for (const bpt_body *body = bodies; body < bodies + count; body++) {
        const uint32_t was = first ? BPT_NO_ID : watch->galaxy_of_body[body->id];
        watch->galaxy_of_body[body->id] = body->galaxy;
        if (was == BPT_NO_ID) continue;
        if (rolls[was].had++ == 0) {
            bpt_galaxy heir;
            assert_ok(bpt_universe_galaxy(universe, was, &heir));
            rolls[was].heir = heir.well;
            if (was >= end) end = was + 1;
        }
        rolls[was].kept += body->galaxy == rolls[was].heir;
    }
    watch->kept = realloc(watch->kept, (watch->kept_count + end + 1) * sizeof *watch->kept);
    for (const roll *each = rolls; each < rolls + end; each++)
        if (each->had >= FEWEST_BODIES)
            watch->kept[watch->kept_count++] = (double)each->kept / each->had;
    if (bpt_universe_tick(universe) % (2 * BPT_TICKS_PER_FLIP) == 0) count_quasars(watch, universe);
    free(rolls);
    free(bodies);
}

typedef struct centroid {
    const bpt_galaxy *galaxy;
    double mass, ring, tube; /* The last two are sums of offsets in cells, by mass. */
} centroid;

/* Returns the mass of all stars and remnants, in galaxies or not. */
static double find_centroids(const bpt_universe *universe, centroid *by_id)
{
    const bpt_scale scale = scale_of(universe);
    size_t count;
    bpt_body *bodies = bodies_of(universe, &count);
    double all = 0;
    for (const bpt_body *body = bodies; body < bodies + count; body++) {
        const double mass = body->mass - body->gas;
        all += mass;
        if (body->galaxy == BPT_NO_ID) continue;
        centroid *own = &by_id[body->galaxy];
        if (!own->galaxy) abort(); /* A body names a galaxy that the table lacks. */
        const double axis =
            scale.ring_radius * (1 + scale.eccentricity * cos(2 * M_PI * own->galaxy->tube));
        own->mass += mass;
        own->ring += mass * remainder(body->ring - own->galaxy->ring, 1) * 2 * M_PI * axis;
        own->tube +=
            mass * remainder(body->tube - own->galaxy->tube, 1) * 2 * M_PI * scale.tube_radius;
    }
    free(bodies);
    return all;
}

static int heaviest_first(const void *a, const void *b)
{
    return ascending(&((const bpt_galaxy *)b)->star_mass, &((const bpt_galaxy *)a)->star_mass);
}

static void survey_shapes(const bpt_galaxy *galaxies, galaxy_survey *found)
{
    const uint32_t count = found->with_stars, heavy = count / 4;
    for (uint32_t i = 0; i < count; i++) {
        const bool mostly_bulge = galaxies[i].bulge_share > 0.5;
        found->morphologies[galaxies[i].morphology] += 1.0 / count;
        found->mostly_bulge += (double)mostly_bulge / count;
        if (i < heavy) found->heavy_mostly_bulge += (double)mostly_bulge / heavy;
        found->idle_share +=
            (double)(galaxies[i].formation_rate <= 0.01 * galaxies[i].suns_formed / 11) / count;
    }
}

static void survey_members(const bpt_universe *universe, galaxy_survey *found)
{
    size_t count;
    bpt_galaxy *galaxies = galaxies_of(universe, &count);
    centroid *by_id = calloc(MOST_GALAXIES, sizeof *by_id);
    double *offsets = calloc(count + 1, sizeof *offsets), *radii = calloc(count + 1, sizeof *radii);
    qsort(galaxies, count, sizeof *galaxies, heaviest_first);
    for (size_t i = 0; i < count; i++) by_id[galaxies[i].well].galaxy = &galaxies[i];
    const double all = find_centroids(universe, by_id);

    for (size_t i = 0; i < count && galaxies[i].star_mass > 0; i++) {
        const centroid *own = &by_id[galaxies[i].well];
        found->star_share += own->mass / all;
        offsets[found->with_stars] = hypot(own->ring, own->tube) / own->mass;
        radii[found->with_stars++] = galaxies[i].radius;
    }
    found->well_offset = quantile_of(offsets, found->with_stars, 0.5);
    found->radius = quantile_of(radii, found->with_stars, 0.5);
    survey_shapes(galaxies, found);
    free(radii);
    free(offsets);
    free(by_id);
    free(galaxies);
}

galaxy_survey galaxy_survey_of(galaxy_watch *watch, const bpt_universe *universe)
{
    galaxy_survey found = {.mergers = (uint32_t)bpt_universe_galaxy_mergers(universe, NULL, 0),
                           .bodies_kept = quantile_of(watch->kept, watch->kept_count, 0.01),
                           .quasar_tempos =
                               watch->tempos ? (double)watch->quasar_tempos / watch->tempos : 0,
                           .most_quasars = watch->most_quasars};
    bpt_galaxy_merger *mergers = calloc(found.mergers + 1, sizeof *mergers);
    bpt_universe_galaxy_mergers(universe, mergers, found.mergers);
    for (uint32_t i = 0; i < found.mergers; i++)
        found.major_mergers += mergers[i].mass_ratio >= 0.3F;
    survey_members(universe, &found);
    free(mergers);
    free(watch->galaxy_of_body);
    free(watch->kept);
    return found;
}
