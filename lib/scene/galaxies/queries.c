/* The public calls that read a scene's galaxies and stars. */
#include "core/arguments.h"
#include "core/math/float_mode.h"
#include "scene/galaxies/lookup.h"
#include "scene/scene.h"

bpt_status bpt_scene_galaxy_sized(const bpt_scene *scene, const bpt_view *view, uint32_t id,
                                  bpt_drawn_galaxy *galaxy, size_t galaxy_size)
{
    EXACT_FLOATS;
    moment moment;
    TRY(scene_moment(scene, view, &moment));
    REQUIRE(galaxy);
    TRY(RECORDS_CHECK(galaxy, galaxy_size, 0));
    bpt_drawn_galaxy found;
    TRY(lookup_galaxy(&scene->galaxies, &moment, id, &found));
    RECORD_PUT(galaxy, galaxy_size, 0, &found);
    return BPT_OK;
}

bpt_status bpt_scene_star_sized(const bpt_scene *scene, const bpt_view *view, uint32_t galaxy,
                                uint64_t address, bpt_star *star, size_t star_size)
{
    EXACT_FLOATS;
    moment moment;
    TRY(scene_moment(scene, view, &moment));
    REQUIRE(star);
    TRY(RECORDS_CHECK(star, star_size, 0));
    bpt_star found;
    TRY(lookup_star(&scene->galaxies, &moment, galaxy, address, &found));
    RECORD_PUT(star, star_size, 0, &found);
    return BPT_OK;
}

/* A caller's array, and how many galaxies have been offered to it. */
typedef struct listing {
    const galaxy_layer *layer;
    moment moment;
    bpt_drawn_galaxy *galaxies;
    size_t capacity, galaxy_size, count;
} listing;

static bpt_status listing_begin(const bpt_scene *scene, const bpt_view *view, listing *list)
{
    TRY(scene_moment(scene, view, &list->moment));
    list->layer = &scene->galaxies;
    bpt_drawn_galaxy *galaxies = list->galaxies;
    if (list->capacity) REQUIRE(galaxies);
    return RECORDS_CHECK(galaxies, list->galaxy_size, 0);
}

static void listing_add(listing *list, const galaxy_outline *outline)
{
    if (list->count++ >= list->capacity) return;
    const bpt_drawn_galaxy galaxy = describe_galaxy(list->layer, &list->moment, outline->member);
    RECORD_PUT(list->galaxies, list->galaxy_size, list->count - 1, &galaxy);
}

bpt_status bpt_scene_galaxies_sized(const bpt_scene *scene, const bpt_view *view,
                                    bpt_drawn_galaxy *galaxies, size_t capacity, size_t *count,
                                    size_t galaxy_size)
{
    EXACT_FLOATS;
    listing list = {.galaxies = galaxies, .capacity = capacity, .galaxy_size = galaxy_size};
    TRY(listing_begin(scene, view, &list));
    REQUIRE(count);
    const outline_list *outlines = &list.layer->outlines;
    for (uint32_t i = 0; i < outlines->count; i++)
        if (!outlines->at[i].infalling) listing_add(&list, &outlines->at[i]);
    *count = list.count;
    return BPT_OK;
}

/* An irregular that would take longer than this to form its stars again has lost its patches. */
static const float PATCHY_GYR = 8;

/* Whether it looks as its morphology says. It takes a new one as a merger begins, but looks the
 * part only at the end. */
static bool is_typical(const listing *list, const galaxy *record)
{
    if (record->morphology == BPT_MORPHOLOGY_IRREGULAR &&
        record->traits.formed_suns > record->traits.rate * PATCHY_GYR)
        return false;
    if (record->last_merged == NO_GALAXY) return true;
    return infall_progress(catalog_record(&list->layer->catalog, record->last_merged),
                           &list->moment) == 1;
}

static void list_by_turns(listing *list, bool typical)
{
    const outline_list *outlines = &list->layer->outlines;
    uint32_t next[BPT_MORPHOLOGY_COUNT] = {0};
    for (uint32_t turn = 0, last_found = 0;
         list->count < list->capacity && turn <= last_found + BPT_MORPHOLOGY_COUNT; turn++) {
        const uint32_t morphology = turn % BPT_MORPHOLOGY_COUNT;
        while (next[morphology] < outlines->count) {
            const galaxy_outline *outline = &outlines->at[next[morphology]++];
            const galaxy *record = catalog_record(&list->layer->catalog, outline->member);
            if (outline->infalling || record->morphology != morphology ||
                is_typical(list, record) != typical)
                continue;
            listing_add(list, outline);
            last_found = turn;
            break;
        }
    }
}

bpt_status bpt_scene_notable_galaxies_sized(const bpt_scene *scene, const bpt_view *view,
                                            bpt_drawn_galaxy *galaxies, size_t capacity,
                                            size_t *count, size_t galaxy_size)
{
    EXACT_FLOATS;
    listing list = {.galaxies = galaxies, .capacity = capacity, .galaxy_size = galaxy_size};
    TRY(listing_begin(scene, view, &list));
    REQUIRE(count);
    list_by_turns(&list, true);
    list_by_turns(&list, false);

    *count = list.count;
    return BPT_OK;
}
