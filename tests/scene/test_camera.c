/* The camera: framing, zooming, keeping clear of the skin, gestures, flights and text. */
#include "aiming.h"
#include "core/math/random.h"

static const char *const SKINS[] = {"model_level=3", "model_level=3 hole=0.5",
                                    "model_level=3 hole=0.9", "model_level=3 skin=flat"};
enum { THIN_RING = 2, TORI = 3 };

static fixture set_up(const char *settings)
{
    fixture self = fixture_of(universe_at(BPT_MILESTONE_SPACETIME, settings));
    self.view.comoving = 1;
    return self;
}

static bpt_target any_body(const fixture *self)
{
    bpt_body body;
    assert_true(bpt_universe_bodies(self->universe, &body, 1) > 0);
    return (bpt_target){.kind = BPT_TARGET_BODY, .id = body.id};
}

static double draw(uint64_t *seed, double low, double high)
{
    return low + (high - low) * (double)(random_mix(++*seed) >> 11) * 0x1p-53;
}

static double distance(const double a[3], const double b[3])
{
    return hypot(hypot(a[0] - b[0], a[1] - b[1]), a[2] - b[2]);
}

static void pixel_of_place(const fixture *self, double ring, double tube, double pixel[3])
{
    double position[3];
    assert_ok(bpt_scene_locate(self->scene, &self->view, ring, tube, position));
    assert_ok(bpt_view_project(&self->view, position, pixel));
}

/* What lies at the focus behind a pixel. */
static void behind(const bpt_view *view, double x, double y, double position[3])
{
    bpt_ray ray;
    assert_ok(bpt_view_ray(view, x, y, &ray));
    double along = 0;
    for (int k = 0; k < 3; k++) along += ray.direction[k] * view->forward[k];
    for (int k = 0; k < 3; k++)
        position[k] = ray.origin[k] + ray.direction[k] * view->focus / along;
}

static void a_zoom_of_one_fits_the_universe_in_any_picture(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (size_t skin = 0; skin < COUNT_OF(SKINS); skin++) {
        fixture self = set_up(SKINS[skin]);
        for (int trial = 0; trial < 30; trial++) {
            self.camera.width = (uint32_t)draw(&seed, 200, 2000);
            self.camera.height = (uint32_t)draw(&seed, 200, 2000);
            self.camera.pose.azimuth = draw(&seed, -180, 180);
            self.camera.pose.elevation = draw(&seed, -90, 90);
            aim(&self, 0);
            double most = 0, pixel[3];
            for (int i = 0; i < 24 * 24; i++) {
                pixel_of_place(&self, floor(i / 24.0) / 23.001, i % 24 / 23.001, pixel);
                most = fmax(most, fmax(fabs(2 * pixel[0] / self.camera.width - 1),
                                       fabs(2 * pixel[1] / self.camera.height - 1)));
            }
            assert_between(most, skin == 0 ? 0.85 : 0.05, 1);
        }
        tear_down(&self);
    }
}

static void doubling_the_zoom_halves_what_is_seen(void **state)
{
    (void)state;
    for (size_t skin = 0; skin < COUNT_OF(SKINS); skin++) {
        fixture self = set_up(SKINS[skin]);
        for (int aimed = 0; aimed < (skin < TORI ? 2 : 1); aimed++) {
            stand(&self, aimed ? "0.3,0.4;zoom=1" : "zoom=1");
            const double focus = self.view.focus, fov_y = self.view.fov_y;
            for (int octave = -3; octave <= 33; octave++) {
                const double zoom = exp2(octave);
                self.camera.pose.zoom = zoom;
                aim(&self, 0);
                assert_near(self.view.focus * zoom / focus, 1, 1e-12);
                assert_true(self.view.fov_y == fov_y);
            }
        }
        tear_down(&self);
    }
}

static void without_a_target_it_closes_in_on_the_skin(void **state)
{
    (void)state;
    for (size_t skin = 0; skin < COUNT_OF(SKINS); skin++) {
        fixture self = set_up(SKINS[skin]);
        for (int elevation = -90; elevation <= 90; elevation += 20) {
            self.camera.pose = (bpt_pose){.zoom = 8, .azimuth = 70, .elevation = elevation};
            aim(&self, 0);
            assert_near(self.view.forward[1], -sin(elevation * M_PI / 180), 1e-12);
            assert_near(self.view.forward[0], -sin(70 * M_PI / 180) * cos(elevation * M_PI / 180),
                        1e-12);
            bpt_ray ray;
            bpt_pick pick = {.size = sizeof pick};
            assert_ok(bpt_view_ray(&self.view, 640, 360, &ray));
            assert_ok(bpt_scene_pick(self.scene, &self.view, &ray, &pick));
            assert_near(distance(pick.position, self.view.eye), self.view.focus, 1e-6);
        }
        tear_down(&self);
    }
}

/* The least height over the torus along the line of sight, by libm and brute force. */
static double least_height(const fixture *self)
{
    const double e = scale_of(self->universe).eccentricity, ring = BPT_OUTER_RADIUS / (1 + e);
    double least = INFINITY;
    for (int i = 0; i < 200; i++) {
        double at[3];
        for (int k = 0; k < 3; k++)
            at[k] = self->view.eye[k] + self->view.forward[k] * self->view.focus * i / 200;
        least = fmin(least, hypot(hypot(at[0], at[2]) - ring, at[1]) - ring * e);
    }
    return least;
}

static void it_is_never_inside_the_skin_or_looking_through_it(void **state)
{
    (void)state;
    uint64_t seed = 2;
    for (size_t skin = 0; skin < TORI; skin++) {
        fixture self = set_up(SKINS[skin]);
        for (int trial = 0; trial < 1500; trial++) {
            const bpt_target place = {.kind = BPT_TARGET_PLACE,
                                      .ring = draw(&seed, 0, 1),
                                      /* The layer of points is thicker than the narrowest hole. */
                                      .tube = draw(&seed, -0.45, 0.45)};
            self.camera.pose = (bpt_pose){.target = place,
                                          .zoom = 3 * exp2(draw(&seed, 0, trial % 2 ? 6 : 20)),
                                          .heading = draw(&seed, -180, 180),
                                          .tilt = draw(&seed, 0, 180)};
            aim(&self, 0);
            assert_between(least_height(&self), 0, 9);
        }
        tear_down(&self);
    }
}

static void a_target_is_in_the_middle_at_any_depth(void **state)
{
    (void)state;
    for (size_t skin = 0; skin < COUNT_OF(SKINS); skin++) {
        fixture self = set_up(SKINS[skin]);
        stand(&self, "0.625,0.5;tilt=30;heading=100");
        for (int step = 0; step <= 11; step++) {
            const double zoom = fmin(3 * pow(7.5, step), BPT_MAX_ZOOM);
            double pixel[3];
            self.camera.pose.zoom = zoom;
            aim(&self, 0);
            pixel_of_place(&self, 0.625, 0.5, pixel);
            assert_near(pixel[0], 640, 0.01);
            assert_near(pixel[1], 360, 0.01);
        }
        tear_down(&self);
    }
}

static void matrices_rays_and_pixels_agree(void **state)
{
    (void)state;
    fixture self = set_up(SKINS[0]);
    stand(&self, "0.2,0.9;zoom=40;tilt=50;heading=-70");
    float to_eye[16], projection[16];
    double position[3], pixel[3], seen[4] = {0}, clip[4] = {0};
    assert_ok(bpt_view_matrices(&self.view, to_eye, projection));
    behind(&self.view, 200.5, 611, position);
    assert_ok(bpt_view_project(&self.view, position, pixel));
    assert_near(pixel[0], 200.5, 1e-9);
    assert_near(pixel[1], 611, 1e-9);
    assert_near(pixel[2], self.view.focus, 1e-12);
    for (int i = 0; i < 16; i++)
        seen[i % 4] += to_eye[i] * (i < 12 ? position[i / 4] - self.view.eye[i / 4] : 1);
    for (int i = 0; i < 16; i++) clip[i % 4] += projection[i] * seen[i / 4];
    assert_near((clip[0] / clip[3] + 1) * 640, 200.5, 1e-3);
    assert_near((1 - clip[1] / clip[3]) * 360, 611, 1e-3);
    assert_between(clip[2] / clip[3], -1, 1);
    assert_refused(bpt_view_project(&self.view, self.view.eye, pixel), BPT_ERROR_NOT_FOUND,
                   "behind");
    const bpt_view blind = bpt_view_default();
    assert_refused(bpt_view_matrices(&blind, to_eye, projection), BPT_ERROR_ARGUMENT, "no camera");
    tear_down(&self);
}

static void the_wheel_keeps_a_place_under_the_pointer_all_the_way_down(void **state)
{
    (void)state;
    for (size_t skin = 0; skin < COUNT_OF(SKINS); skin++) {
        fixture self = set_up(SKINS[skin]);
        const double ring = skin < TORI ? 0.0625 : 0.625, tube = skin < TORI ? 0.875 : 0.625;
        double pixel[3], now[3];
        aim(&self, 0);
        pixel_of_place(&self, ring, tube, pixel);
        while (self.camera.pose.zoom < 1e4) {
            assert_ok(
                bpt_camera_zoom(&self.camera, self.scene, &self.view, 1.25, pixel[0], pixel[1]));
            aim(&self, 0);
            pixel_of_place(&self, ring, tube, now);
            /* From afar, no turn of a thin ring can hold a place still. */
            if (skin != THIN_RING || self.camera.pose.zoom > 20)
                assert_near(hypot(now[0] - pixel[0], now[1] - pixel[1]), 0, 0.5);
            memcpy(pixel, now, sizeof now);
        }
        assert_ok(bpt_camera_zoom(&self.camera, self.scene, &self.view, 1e30, -1, -1));
        assert_true(self.camera.pose.zoom == BPT_MAX_ZOOM);
        tear_down(&self);
    }
}

static void a_pan_moves_the_picture_with_the_hand(void **state)
{
    (void)state;
    for (size_t skin = 0; skin < COUNT_OF(SKINS); skin++) {
        fixture self = set_up(SKINS[skin]);
        for (int step = 0; step < 4; step++) {
            const double zoom = 30 * pow(500, step);
            double held[3], pixel[3];
            stand(&self, "0.3,0.1;tilt=40;heading=25");
            self.camera.pose.zoom = zoom;
            aim(&self, 0);
            behind(&self.view, 640, 360, held);
            assert_ok(bpt_camera_pan(&self.camera, self.scene, &self.view, 90, -40));
            aim(&self, 0);
            assert_ok(bpt_view_project(&self.view, held, pixel));
            assert_near(pixel[0], 730, 0.1);
            assert_near(pixel[1], 320, 0.1);
        }
        tear_down(&self);
    }
}

static void zooming_out_brings_the_torus_upright(void **state)
{
    (void)state;
    fixture self = set_up(SKINS[0]);
    stand(&self, "0.3,0.1;zoom=500;tilt=40;heading=125");
    while (self.camera.pose.zoom > 1)
        assert_ok(bpt_camera_zoom(&self.camera, self.scene, &self.view, 0.8, 100, 100));
    assert_true(self.camera.pose.heading == 0 && self.camera.pose.tilt == 0);
    tear_down(&self);
}

/* How far the picture has moved, in its own heights. */
static double change(const bpt_view *before, const bpt_view *after)
{
    double most = fabs(log(after->focus / before->focus)), at[3], pixel[3];
    for (int corner = 0; corner < 4; corner++) {
        const double x = corner % 2 * 720 + 280, y = corner < 2 ? 0 : 720;
        behind(before, x, y, at);
        assert_ok(bpt_view_project(after, at, pixel));
        most = fmax(most, hypot(pixel[0] - x, pixel[1] - y) / 720);
    }
    return most;
}

static void flights_are_smooth_and_end_on_their_poses(void **state)
{
    (void)state;
    static const char *const TOUR[] = {"0.52,0.1;zoom=1e10;tilt=50",
                                       "0.1,0.65;zoom=300;heading=170", "0.1001,0.65;zoom=300",
                                       "azimuth=200;elevation=-30;zoom=1"};
    for (size_t skin = 0; skin < COUNT_OF(SKINS); skin++) {
        fixture self = set_up(SKINS[skin]), arrived = self;
        aim(&self, 0);
        for (size_t leg = 0; leg < COUNT_OF(TOUR); leg++) {
            stand(&arrived, TOUR[leg]);
            assert_ok(
                bpt_camera_fly(&self.camera, self.scene, &self.view, &arrived.camera.pose, 0));
            assert_between(self.camera.flight_seconds, 1.5, 25);
            for (int frame = 0; self.camera.flown < 1; frame++) {
                const bpt_view before = self.view;
                aim(&self, 1 / 60.0);
                const bool at_rest = frame == 0 || self.camera.flown == 1;
                assert_between(change(&before, &self.view), 0, at_rest ? 1e-3 : 0.09);
            }
            assert_memory_equal(&self.view, &arrived.view, sizeof self.view);
        }
        tear_down(&self);
    }
}

static void a_gesture_stops_a_flight_where_it_is(void **state)
{
    (void)state;
    for (size_t skin = 0; skin < COUNT_OF(SKINS); skin++) {
        fixture self = set_up(SKINS[skin]);
        for (int tenth = 1; tenth < 10; tenth++) {
            bpt_pose to;
            self.camera = bpt_camera_default();
            assert_ok(bpt_pose_from_text("zoom=1e7;tilt=50;heading=80", &to));
            to.target = any_body(&self);
            assert_ok(bpt_camera_fly(&self.camera, self.scene, &self.view, &to, 10));
            aim(&self, tenth);
            const bpt_view before = self.view;
            assert_ok(bpt_camera_orbit(&self.camera, self.scene, &self.view, 0, 0));
            aim(&self, 1);
            assert_between(change(&before, &self.view), 0, 1e-6);
        }
        tear_down(&self);
    }
}

static void poses_go_to_text_and_back_to_the_bit(void **state)
{
    (void)state;
    uint64_t seed = 3;
    for (uint32_t trial = 0; trial < 300; trial++) {
        bpt_pose pose = {.target.kind = trial % BPT_TARGET_KIND_COUNT,
                         .zoom = exp2(draw(&seed, -3, 33)),
                         .azimuth = draw(&seed, -1e-20, 0),
                         .elevation = draw(&seed, -1e-20, 0),
                         .heading = draw(&seed, -180, 180),
                         .tilt = draw(&seed, 0, 180),
                         .pan_ring = draw(&seed, -1e-100, 0),
                         .pan_tube = draw(&seed, -1e-100, 0),
                         .height = draw(&seed, -1e-100, 0)},
                 read;
        if (pose.target.kind == BPT_TARGET_PLACE) pose.target.ring = draw(&seed, -1e200, 0);
        if (pose.target.kind >= BPT_TARGET_BODY) pose.target.id = (uint32_t)draw(&seed, 0, 4e9);
        if (pose.target.kind == BPT_TARGET_STAR) pose.target.star = random_mix(seed) >> 11;
        char text[BPT_POSE_TEXT_SIZE];
        assert_ok(bpt_pose_to_text(&pose, text));
        assert_int_equal(strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789_-.,:;=/"),
                         strlen(text));
        assert_ok(bpt_pose_from_text(text, &read));
        assert_memory_equal(&read, &pose, sizeof pose);
    }
    bpt_pose pose;
    char text[BPT_POSE_TEXT_SIZE];
    assert_ok(bpt_pose_from_text(" Galaxy : Brightest ; ZOOM = 3e2;", &pose));
    assert_ok(bpt_pose_to_text(&pose, text));
    assert_string_equal(text, "galaxy:brightest;zoom=300");
}

static void bad_input_is_named_and_changes_nothing(void **state)
{
    (void)state;
    static const char *const TEXTS[][2] = {{"planet:3", "no target"},
                                           {"body:-1", "no target"},
                                           {"body:4294967295", "no target"},
                                           {"body:brightest", "no target"},
                                           {"0.5", "no target"},
                                           {"0.5,1e999", "no target"},
                                           {"star:1/x", "no target"},
                                           {"zoom=1e11", "zoom"},
                                           {"zoom=nan", "needs a number"},
                                           {"none;roll=3", "no setting"},
                                           {"none;tilt", "needs a number"},
                                           {"elevation=91", "elevation"}};
    fixture self = set_up(SKINS[0]);
    aim(&self, 0);
    const fixture before = self;
    for (size_t i = 0; i < COUNT_OF(TEXTS); i++)
        assert_refused(bpt_pose_from_text(TEXTS[i][0], &self.camera.pose), BPT_ERROR_ARGUMENT,
                       TEXTS[i][1]);
    bpt_camera *camera = &self.camera;
    const bpt_pose nobody = {.target = {.kind = BPT_TARGET_BODY, .id = 999999}};
    assert_refused(bpt_camera_fly(camera, self.scene, NULL, &nobody, 0), BPT_ERROR_NOT_FOUND,
                   "999999");
    assert_refused(bpt_camera_aim(camera, self.scene, NAN, &self.view), BPT_ERROR_ARGUMENT,
                   "seconds");
    assert_refused(bpt_camera_orbit(camera, self.scene, NULL, NAN, 0), BPT_ERROR_ARGUMENT,
                   "pixels");
    assert_refused(bpt_camera_zoom(camera, self.scene, NULL, 0, 1, 1), BPT_ERROR_ARGUMENT,
                   "factor");
    assert_memory_equal(&self, &before, sizeof self);
    camera->width = 0;
    assert_refused(bpt_camera_pan(camera, self.scene, NULL, 1, 1), BPT_ERROR_ARGUMENT, "0 by 720");
    tear_down(&self);
}

static void any_gestures_leave_a_camera_that_works(void **state)
{
    (void)state;
    uint64_t seed = 4;
    for (size_t skin = 0; skin < COUNT_OF(SKINS); skin++) {
        fixture self = set_up(SKINS[skin]);
        for (int move = 0; move < 900; move++) {
            const double x = draw(&seed, 0, 1280), y = draw(&seed, 0, 720);
            const double size = move % 50 ? 0.5 : 1e5, dx = (x - 640) * size, dy = (y - 360) * size;
            bpt_camera *camera = &self.camera;
            if (move % 300 == 299) camera->pose = (bpt_pose){.target = any_body(&self)};
            if (move % 3 == 0) assert_ok(bpt_camera_orbit(camera, self.scene, &self.view, dx, dy));
            if (move % 3 == 1) assert_ok(bpt_camera_pan(camera, self.scene, &self.view, dx, dy));
            if (move % 3 == 2)
                assert_ok(bpt_camera_zoom(camera, self.scene, &self.view, exp2(draw(&seed, -3, 3)),
                                          x, y));
            aim(&self, 0);
            bpt_counts room;
            assert_ok(bpt_scene_room(self.scene, &self.view, &room));
        }
        tear_down(&self);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_zoom_of_one_fits_the_universe_in_any_picture),
        cmocka_unit_test(doubling_the_zoom_halves_what_is_seen),
        cmocka_unit_test(without_a_target_it_closes_in_on_the_skin),
        cmocka_unit_test(it_is_never_inside_the_skin_or_looking_through_it),
        cmocka_unit_test(a_target_is_in_the_middle_at_any_depth),
        cmocka_unit_test(matrices_rays_and_pixels_agree),
        cmocka_unit_test(the_wheel_keeps_a_place_under_the_pointer_all_the_way_down),
        cmocka_unit_test(a_pan_moves_the_picture_with_the_hand),
        cmocka_unit_test(zooming_out_brings_the_torus_upright),
        cmocka_unit_test(flights_are_smooth_and_end_on_their_poses),
        cmocka_unit_test(a_gesture_stops_a_flight_where_it_is),
        cmocka_unit_test(poses_go_to_text_and_back_to_the_bit),
        cmocka_unit_test(bad_input_is_named_and_changes_nothing),
        cmocka_unit_test(any_gestures_leave_a_camera_that_works),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
