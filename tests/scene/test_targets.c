/* Targets: picked at a pixel, described, and followed by a camera through mergers and seeks. */
#include "aiming.h"

#include <bpt/galaxies.h>
#include <stdio.h>

#define GROWN "model_level=5 life=32"

static fixture set_up(bpt_universe *universe)
{
    fixture self = fixture_of(universe);
    self.camera.width = 640;
    self.camera.height = 360;
    return self;
}

static void step(fixture *self)
{
    assert_ok(bpt_universe_step(self->universe, 1));
    assert_ok(bpt_scene_capture(self->scene, self->universe));
}

static bpt_sighting sight(const fixture *self, bpt_target target)
{
    bpt_sighting sighting = {.size = sizeof sighting};
    assert_ok(bpt_scene_sight(self->scene, &self->view, &target, &sighting));
    return sighting;
}

static void assert_says(const fixture *self, bpt_target target, const char *words)
{
    char text[BPT_TEXT_SIZE];
    assert_ok(bpt_scene_describe(self->scene, &self->view, &target, text));
    if (!strstr(text, words)) fail_msg("\"%s\" is not in \"%s\"", words, text);
}

static bpt_target target_at(fixture *self, const double position[3], double reach)
{
    double pixel[3];
    bpt_target target;
    assert_ok(bpt_view_project(&self->view, position, pixel));
    assert_ok(bpt_scene_target_at(self->scene, &self->view, pixel[0], pixel[1], reach, &target));
    return target;
}

static void gas_stars_and_wells_are_told_apart(void **state)
{
    (void)state;
    const bpt_body bodies[] = {staged_body(0, 0, 20), staged_body(12, 0, 900)};
    bpt_well well = staged_well(0, 12, 5);
    well.awake = 1;
    bpt_universe *universe = still_life("", bodies, COUNT_OF(bodies));
    assert_ok(bpt_universe_set_wells(universe, &well, 1));
    plant_stars(universe, 1, 0.3F, 4, false);
    plant_stars(universe, 1, 1, 1, false);
    fixture self = set_up(universe);
    self.camera.pose = (bpt_pose){{BPT_TARGET_BODY, id_of(universe, 0), 0, 0, 0}, .zoom = 5};
    aim(&self, 0);

    double position[3];
    static const char *const WORDS[] = {"Gas\n",
                                        "Star \xc2\xb7 a yellow dwarf of class G\n1.0 times"};
    for (uint32_t member = 0; member < COUNT_OF(bodies); member++) {
        assert_ok(bpt_scene_locate(self.scene, &self.view, bodies[member].ring, bodies[member].tube,
                                   position));
        const bpt_target target = target_at(&self, position, 4);
        assert_true(target.kind == BPT_TARGET_BODY && target.id == id_of(universe, member));
        assert_says(&self, target, WORDS[member]);
    }
    assert_ok(bpt_scene_locate(self.scene, &self.view, well.ring, well.tube, position));
    bpt_target target = target_at(&self, position, 4);
    assert_int_equal(target.kind, BPT_TARGET_WELL);
    assert_says(&self, target, "Well\n");
    assert_refused(bpt_scene_target_at(self.scene, &self.view, 5, 5, 4, &target),
                   BPT_ERROR_NOT_FOUND, "nothing");
    assert_refused(bpt_scene_target_at(self.scene, &self.view, 5, 5, NAN, &target),
                   BPT_ERROR_ARGUMENT, "reach");
    assert_says(&self, (bpt_target){.kind = BPT_TARGET_BODY, .id = 4000000}, "has not been made");
    assert_int_equal(sight(&self, (bpt_target){.kind = BPT_TARGET_WELL, .id = 77777}).fate,
                     BPT_FATE_ABSENT);
    tear_down(&self);
}

static void a_galaxy_is_picked_from_afar_and_its_well_and_stars_close_up(void **state)
{
    (void)state;
    fixture self = set_up(universe_after(280, GROWN));
    stand(&self, "galaxy:brightest;zoom=3");
    const bpt_target galaxy = self.camera.pose.target;
    const bpt_sighting there = sight(&self, galaxy);
    bpt_target target = target_at(&self, there.position, 8);
    assert_true(target.kind == BPT_TARGET_GALAXY && target.id == galaxy.id && !there.hidden);
    bpt_galaxy record;
    char line[BPT_TEXT_SIZE];
    assert_ok(bpt_universe_galaxy(self.universe, galaxy.id, &record));
    assert_ok(bpt_galaxy_text(&record, scale_of(self.universe).star_mult, line));
    assert_says(&self, target, line);

    self.camera.pose = (bpt_pose){.target = galaxy};
    aim(&self, 0);
    target = target_at(&self, there.position, 4);
    assert_true(target.kind == BPT_TARGET_WELL && target.id == galaxy.id);

    stand(&self, "star:brightest");
    const bpt_target star = self.camera.pose.target;
    assert_true(star.id == galaxy.id && star.star != 0);
    assert_between(self.camera.pose.zoom, 1e6, BPT_MAX_ZOOM);
    assert_ok(bpt_scene_target_at(self.scene, &self.view, 320, 180, 4, &target));
    assert_memory_equal(&target, &star, sizeof star);
    assert_says(&self, star, "Star \xc2\xb7 a");
    assert_says(&self, star, " Gyr old");
    tear_down(&self);
}

static void no_star_of_the_web_is_called_gas(void **state)
{
    (void)state;
    fixture self = set_up(universe_after(280, GROWN));
    stand(&self, "zoom=1.5");
    const shot shot = shot_from(self.scene, self.view);
    int tried = 0, gas = 0;
    for (uint32_t i = 0; i < shot.frame.written.points; i += 7) {
        const bpt_point point = shot.points[i];
        const double *origin = shot.frame.origin;
        const double at[] = {point.x + origin[0], point.y + origin[1], point.z + origin[2]};
        const spot place = spot_at(shot, at[0], at[1], at[2]);
        /* These face the camera. */
        if (!is_lot_star(shot.sources[i]) || fabs(remainder(place.ring, 1)) > 0.1 ||
            fabs(remainder(place.tube + 0.11, 1)) > 0.1)
            continue;
        char text[BPT_TEXT_SIZE];
        const bpt_target target = target_at(&self, at, 8);
        assert_ok(bpt_scene_describe(self.scene, &self.view, &target, text));
        tried++;
        gas += strncmp(text, "Gas", 3) == 0;
    }
    assert_between(tried, 30, 1e5);
    assert_int_equal(gas, 0);
    shot_free(shot);
    tear_down(&self);
}

static void a_followed_star_stays_in_the_middle(void **state)
{
    (void)state;
    fixture self = set_up(universe_after(270, GROWN));
    stand(&self, "star:brightest;zoom=1e10");
    for (int frame = 0; frame < 24; frame++) {
        double pixel[3];
        if (frame % 4 == 3) step(&self);
        self.view.glide = (frame + 1) % 4 / 4.0;
        aim(&self, 0.1);
        const bpt_sighting star = sight(&self, self.camera.pose.target);
        assert_int_equal(star.fate, BPT_FATE_PRESENT);
        assert_ok(bpt_view_project(&self.view, star.position, pixel));
        assert_near(hypot(pixel[0] - 320, pixel[1] - 180), 0, 0.05);
    }
    tear_down(&self);
}

/* The first event of a kind after a tick, in which something heavy enough goes into another. */
static bpt_event first_merger(bpt_event_kind kind, uint32_t after, float least_mass)
{
    bpt_universe *universe = universe_after(after, GROWN);
    assert_ok(bpt_universe_choose_events(universe, 1U << kind));
    assert_ok(bpt_universe_hold_events(universe, 4096));
    for (bpt_event event;;) {
        while (bpt_universe_take_events(universe, &event, 1, NULL)) {
            assert_int_equal(event.kind, kind);
            if (event.mass < least_mass) continue;
            bpt_universe_destroy(universe);
            return event;
        }
        assert_ok(bpt_universe_step(universe, 1));
    }
}

static double eye_moved(const bpt_view *a, const bpt_view *b)
{
    return hypot(hypot(a->eye[0] - b->eye[0], a->eye[1] - b->eye[1]), a->eye[2] - b->eye[2]) /
           (2 * a->focus * tan(a->fov_y / 2));
}

/* Plays up to a tick, and returns the camera's longest move from one tick's last frame to the next
 * one's first, which are the same moment, in heights of the picture. */
static double worst_cut(fixture *self, uint32_t last_tick)
{
    double worst = 0;
    while (bpt_universe_tick(self->universe) < last_tick) {
        self->view.glide = 1;
        aim(self, 0.2);
        const bpt_view before = self->view;
        step(self);
        self->view.glide = 0;
        aim(self, 1e-6);
        worst = fmax(worst, eye_moved(&before, &self->view));
    }
    return worst;
}

static void a_galaxy_is_followed_through_its_merger_without_a_jump(void **state)
{
    (void)state;
    const bpt_event merger = first_merger(BPT_EVENT_GALAXY_MERGER, 220, 0.1F);
    const bpt_target galaxy = {.kind = BPT_TARGET_GALAXY, .id = merger.id};
    fixture self = set_up(universe_after(merger.tick - 6, GROWN));
    self.view.comoving = 1;
    self.camera.pose.target = galaxy;
    self.camera.pose.zoom = 0;
    assert_int_equal(sight(&self, galaxy).fate, BPT_FATE_PRESENT);
    assert_between(worst_cut(&self, merger.tick + 1), 0, 0.02);
    assert_int_equal(sight(&self, galaxy).fate, BPT_FATE_MERGED);
    assert_int_equal(sight(&self, galaxy).now.id, merger.other);
    char words[64];
    snprintf(words, sizeof words, "galaxy %u has merged into it, at tick %u", merger.id,
             merger.tick);
    assert_says(&self, galaxy, words);
    assert_between(worst_cut(&self, merger.tick + 30), 0, 0.02);
    assert_int_equal(self.camera.pose.target.id, merger.id);
    tear_down(&self);
}

static void a_body_is_followed_into_its_heir(void **state)
{
    (void)state;
    const bpt_event merger = first_merger(BPT_EVENT_MERGER, 220, 0);
    const bpt_target body = {.kind = BPT_TARGET_BODY, .id = merger.id};
    fixture self = set_up(universe_after(merger.tick - 1, GROWN));
    self.view.comoving = 1;
    self.camera.pose = (bpt_pose){.target = body, .zoom = 100};
    assert_between(worst_cut(&self, merger.tick), 0, 1e-6);
    const bpt_sighting heir = sight(&self, body);
    assert_true(heir.fate == BPT_FATE_MERGED && heir.now.id == merger.other);
    assert_says(&self, body, "has merged into it");
    double pixel[3];
    aim(&self, 1);
    assert_ok(bpt_view_project(&self.view, heir.position, pixel));
    assert_near(hypot(pixel[0] - 320, pixel[1] - 180), 0, 1e-3);

    assert_ok(bpt_universe_run(self.universe, BPT_MILESTONE_DISSIPATED));
    assert_ok(bpt_scene_capture(self.scene, self.universe));
    aim(&self, 1);
    assert_says(&self, body, "swallowed");
    tear_down(&self);
}

static void a_lost_star_leaves_its_galaxy_in_view_until_it_is_back(void **state)
{
    (void)state;
    const bpt_event merger = first_merger(BPT_EVENT_GALAXY_MERGER, 220, 0.1F);
    fixture self = set_up(universe_after(merger.tick - 1, GROWN));
    self.camera.pose = (bpt_pose){.target = {.kind = BPT_TARGET_STAR, .id = merger.id}};
    aim(&self, 0.1);
    const bpt_view at_star = self.view;
    const bpt_target star = self.camera.pose.target;
    static const uint32_t TICKS[] = {BIRTH + 128, 100};
    static const char *const WORDS[] = {"The star is lost among these", "before the Physical Nova"};
    for (size_t i = 0; i < COUNT_OF(TICKS); i++) {
        bpt_universe *other = universe_after(TICKS[i], GROWN);
        assert_ok(bpt_scene_capture(self.scene, other));
        bpt_universe_destroy(other);
        assert_says(&self, star, WORDS[i]);
        aim(&self, 0.01);
        assert_between(self.view.focus / at_star.focus, 0.1, 10);
        aim(&self, 100);
        assert_between(self.view.focus / at_star.focus, 1e5, 1e11);
        assert_ok(bpt_scene_capture(self.scene, self.universe));
        aim(&self, 100);
        assert_memory_equal(&self.view, &at_star, sizeof at_star);
    }
    tear_down(&self);
}

static void every_target_can_be_read_and_followed_to_the_end(void **state)
{
    (void)state;
    fixture self = set_up(universe_after(BIRTH + 120, "model_level=4 life=32"));
    bpt_drawn_galaxy galaxy;
    bpt_star star;
    assert_ok(bpt_scene_galaxy(self.scene, &self.view, BPT_NO_ID, &galaxy));
    assert_ok(bpt_scene_star(self.scene, &self.view, galaxy.id, 0, &star));
    const bpt_target well = {.kind = BPT_TARGET_WELL, .id = galaxy.id};
    const bpt_target targets[] = {well,
                                  {.kind = BPT_TARGET_BODY, .id = id_of(self.universe, 0)},
                                  {.kind = BPT_TARGET_GALAXY, .id = galaxy.id},
                                  {.kind = BPT_TARGET_STAR, .id = galaxy.id, .star = star.address}};
    bpt_camera cameras[COUNT_OF(targets)];
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        cameras[i] = self.camera;
        cameras[i].pose = (bpt_pose){.target = targets[i]};
    }
    for (; stats_of(self.universe).epoch != BPT_EPOCH_DISSIPATED; step(&self))
        for (size_t i = 0; i < COUNT_OF(targets); i++) {
            assert_says(&self, targets[i], "\n");
            assert_ok(bpt_camera_aim(&cameras[i], self.scene, 0.1, &self.view));
        }
    assert_int_equal(sight(&self, well).fate, BPT_FATE_ABSENT);
    assert_says(&self, well, "gone with the decay");
    tear_down(&self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gas_stars_and_wells_are_told_apart),
        cmocka_unit_test(a_galaxy_is_picked_from_afar_and_its_well_and_stars_close_up),
        cmocka_unit_test(no_star_of_the_web_is_called_gas),
        cmocka_unit_test(a_followed_star_stays_in_the_middle),
        cmocka_unit_test(a_galaxy_is_followed_through_its_merger_without_a_jump),
        cmocka_unit_test(a_body_is_followed_into_its_heir),
        cmocka_unit_test(every_target_can_be_read_and_followed_to_the_end),
        cmocka_unit_test(a_lost_star_leaves_its_galaxy_in_view_until_it_is_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
