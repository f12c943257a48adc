/* Finding a target in a moment. */
#include "scene/pick/target.h"

#include "core/arguments.h"
#include "core/math/exact.h"
#include "matter/bodies.h"
#include "scene/scene.h"

#include <math.h>

static const double BODY_RADIUS_CELLS = 0.5, WELL_RADIUS_CELLS = 0.1;
/* What a camera frames round each. */
static const double PLACE_FRAMING_CELLS = 24, BODY_FRAMING_CELLS = 6, WELL_FRAMING_CELLS = 3;
static const double STAR_FRAMING_RADII = 5, GALAXY_CORE_SHARE = 0.2;
/* A disk looks best a little inclined, and a star with its galaxy's core behind it: these weigh the
 * skin's normal against the disk's, and the disk's against the way out from the core. */
static const double DISK_INCLINING = 0.8, STAR_RAISING = 0.12;

const char *const TARGET_NOUNS[BPT_TARGET_KIND_COUNT] = {[BPT_TARGET_BODY] = "body",
                                                         [BPT_TARGET_WELL] = "well",
                                                         [BPT_TARGET_GALAXY] = "galaxy",
                                                         [BPT_TARGET_STAR] = "star"};

bpt_status scenery_of(const bpt_scene *scene, const bpt_view *view, scenery *scenery)
{
    TRY(scene_moment(scene, view, &scenery->moment));
    scenery->galaxies = &scene->galaxies;
    return BPT_OK;
}

bpt_status target_check(const bpt_target *target)
{
    REQUIRE(target);
    if (target->kind >= BPT_TARGET_KIND_COUNT)
        return FAIL(BPT_ERROR_ARGUMENT, "target.kind is %u, which is no bpt_target_kind",
                    target->kind);
    if (!isfinite(target->ring) || !isfinite(target->tube))
        return FAIL(BPT_ERROR_ARGUMENT, "the target's place (%g, %g) is not finite", target->ring,
                    target->tube);
    return BPT_OK;
}

static sighting sighting_at(const moment *moment, bpt_target target, skin_point at)
{
    const vec3 normal = placement_axes_at(&moment->placement, at.ring, at.tube).normal;
    target.ring = at.ring;
    target.tube = at.tube;
    return (sighting){.named = target,
                      .now = target,
                      .at = at,
                      .position = skin_point_position(moment, at),
                      .normal = normal,
                      .best_side = normal};
}

static double within_a_turn(double turns)
{
    return turns >= 0 && turns <= 1 ? turns : wrapped_turns(turns);
}

sighting target_place(const moment *moment, const bpt_target *target)
{
    const skin_point at = {within_a_turn(target->ring), within_a_turn(target->tube), 0};
    sighting found = sighting_at(moment, *target, at);
    found.framing = PLACE_FRAMING_CELLS * moment->cell;
    return found;
}

/* ---- Bodies and wells ---- */

static sighting gliding(const moment *moment, bpt_target target, motion motion)
{
    const place at = moment_place(moment, motion);
    return sighting_at(moment, target, (skin_point){angle_turns(at.ring), angle_turns(at.tube), 0});
}

uint32_t body_whereabouts(const capture *capture, uint32_t id)
{
    /* A forged snapshot's heirs may lead anywhere, or in a circle. */
    uint32_t member = id - capture->first_body;
    for (uint32_t steps = 0; steps < capture->members && member < capture->members; steps++) {
        const uint32_t entry = capture->at.whereabouts[member];
        if (entry < MERGED_INTO || entry >= SWALLOWED_BY) return entry;
        member = entry - MERGED_INTO;
    }
    return VACANT;
}

const drawn_well *captured_well(const capture *capture, uint32_t id)
{
    for (uint32_t i = 0; i < capture->count.wells; i++)
        if (capture->at.wells[i].id == id) return &capture->at.wells[i];
    return NULL;
}

static bpt_status find_body(const moment *moment, bpt_target target, sighting *found)
{
    const capture *capture = moment->capture;
    const uint32_t slot = body_whereabouts(capture, target.id);
    if (slot >= MERGED_INTO)
        return FAIL(BPT_ERROR_NOT_FOUND, "there is no body %u at tick %u", target.id,
                    capture->stats.tick);
    *found = gliding(moment, target, capture->at.motions[slot]);
    found->now.id = capture->at.ids[slot];
    found->radius = BODY_RADIUS_CELLS * moment->cell;
    found->framing = BODY_FRAMING_CELLS * moment->cell;
    return BPT_OK;
}

static bpt_status no_well(const moment *moment, uint32_t id)
{
    return FAIL(BPT_ERROR_NOT_FOUND, "there is no well %u at tick %u", id,
                moment->capture->stats.tick);
}

static bpt_status find_sleeping_well(const moment *moment, bpt_target target, sighting *found)
{
    const drawn_well *well =
        moment->epoch >= BPT_EPOCH_EXPANDING ? captured_well(moment->capture, target.id) : NULL;
    if (!well) return no_well(moment, target.id);
    *found = gliding(moment, target, well->motion);
    found->radius = WELL_RADIUS_CELLS * moment->cell;
    found->framing = WELL_FRAMING_CELLS * moment->cell;
    return BPT_OK;
}

/* ---- Galaxies and stars ---- */

static vec3 unit_or(vec3 v, vec3 otherwise)
{
    const double length = vec3_length(v);
    return length > 0 ? vec3_scaled(v, 1 / length) : otherwise;
}

static bpt_status find_galaxy(const scenery *scenery, bpt_target target, sighting *found)
{
    const moment *moment = &scenery->moment;
    bpt_drawn_galaxy galaxy;
    TRY(lookup_galaxy(scenery->galaxies, moment, target.id, &galaxy));
    if (target.id == BPT_NO_ID) target.id = galaxy.id;
    *found = sighting_at(moment, target, skin_point_at(moment, vec3_of(galaxy.position)));
    found->now.id = galaxy.id;
    found->best_side =
        unit_or(vec3_step(vec3_of(galaxy.axis), found->normal, DISK_INCLINING), found->normal);
    found->normal = vec3_of(galaxy.axis);
    found->radius = galaxy.radius;
    found->framing = galaxy.stars > 0 ? galaxy.radius : WELL_FRAMING_CELLS * moment->cell;
    return BPT_OK;
}

/* A woken well is at the centre of the galaxy that has its id, and merges as that does. In the
 * decay it goes first. */
static bpt_status find_well(const scenery *scenery, bpt_target target, sighting *found)
{
    if (catalog_find(&scenery->galaxies->catalog, target.id) == NO_GALAXY)
        return find_sleeping_well(&scenery->moment, target, found);
    TRY(find_galaxy(scenery, target, found));
    if (!captured_well(scenery->moment.capture, found->now.id))
        return no_well(&scenery->moment, target.id);
    if (found->framing == found->radius) found->framing *= GALAXY_CORE_SHARE;
    found->radius = 0;
    return BPT_OK;
}

static bool has_fallen_in(const scenery *scenery, uint32_t id)
{
    const galaxy_catalog *catalog = &scenery->galaxies->catalog;
    const galaxy *record = catalog_record(catalog, catalog_find(catalog, id));
    return infall_progress(record, &scenery->moment) == 1;
}

/* A star whose galaxy has fallen into another is lost among that one's stars. */
static bpt_status find_star(const scenery *scenery, bpt_target target, sighting *found)
{
    const moment *moment = &scenery->moment;
    sighting home;
    bpt_star star;
    TRY(find_galaxy(scenery, target, &home));
    if (target.star && has_fallen_in(scenery, home.named.id)) {
        *found = home;
        found->now.kind = BPT_TARGET_GALAXY;
        found->now.star = 0;
        return BPT_OK;
    }
    TRY(lookup_star(scenery->galaxies, moment, home.named.id, target.star, &star));
    target.id = star.galaxy;
    target.star = star.address;
    *found = sighting_at(moment, target, skin_point_at(moment, vec3_of(star.position)));
    const vec3 outward = unit_or(vec3_step(found->position, home.position, -1), home.normal);
    found->normal = home.normal;
    found->best_side = unit_or(vec3_step(outward, home.normal, STAR_RAISING), home.normal);
    found->radius = star.radius;
    found->framing = STAR_FRAMING_RADII * star.radius;
    return BPT_OK;
}

bpt_status target_find(const scenery *scenery, const bpt_target *target, sighting *found)
{
    switch (target->kind) {
    case BPT_TARGET_BODY: return find_body(&scenery->moment, *target, found);
    case BPT_TARGET_WELL: return find_well(scenery, *target, found);
    case BPT_TARGET_GALAXY: return find_galaxy(scenery, *target, found);
    case BPT_TARGET_STAR: return find_star(scenery, *target, found);
    default: *found = target_place(&scenery->moment, target); return BPT_OK;
    }
}
