/* What the keys and the mouse do. */
#include "controls.h"

#include <ctype.h>
#include <math.h>

const char CONTROLS_HELP[] = "Drag, arrows: orbit · Right drag: slide\n"
                             "Wheel, + and -: zoom · 0: reset the camera\n"
                             "Click: pick a body and its galaxy\n"
                             "Space: pause · Full stop: one tick · J: next milestone\n"
                             "Square brackets: slower, faster · P: paced · F: flat out\n"
                             "C: colour by lineage or kind · V: comoving size\n"
                             "R: play again · N: next universe · D: full decay\n"
                             "H: hide the readouts · S: screenshot · Q: quit";

static const double ZOOM_STEP = 1.25, PACE_STEP = 2;
static const double ARROW_IN_HEIGHTS = 0.04, LONGEST_CLICK_PIXELS = 4;

void controls_reset_camera(viewer *viewer)
{
    viewer->orbit.lens = viewer->player.options->lens;
    viewer->orbit.slide_x = viewer->orbit.slide_y = 0;
    viewer->circling = true;
}

static void turn(viewer *self, double dx, double dy)
{
    self->circling = false;
    orbit_turn(&self->orbit, dx, dy);
}

static void zoom_on_middle(orbit *orbit, double factor)
{
    orbit_zoom(orbit, factor, orbit->width / 2.0, orbit->height / 2.0);
}

/* Characters, unlike keys, follow the keyboard's layout. */
static void on_character(GLFWwindow *window, unsigned int code)
{
    viewer *self = glfwGetWindowUserPointer(window);
    player *player = &self->player;
    bpt_view *view = &player->view;
    switch (isascii((int)code) ? tolower((int)code) : 0) {
    case ' ': player->paused = !player->paused; break;
    case '.': player_step_once(player); break;
    case 'j': player_skip_to_milestone(player); break;
    case '[': player_scale_pace(player, 1 / PACE_STEP); break;
    case ']': player_scale_pace(player, PACE_STEP); break;
    case 'p': player->pacer.pace = BPT_PACE_PACED; break;
    case 'f': player->pacer.pace = BPT_PACE_FLAT_OUT; break;
    case 'r': player_play_again(player); break;
    case 'n': player_play_next(player); break;
    case 'd': player_allow_decay(player); break;
    case 'c':
        view->colour_by =
            view->colour_by == BPT_COLOUR_BY_KIND ? BPT_COLOUR_BY_LINEAGE : BPT_COLOUR_BY_KIND;
        break;
    case 'v': view->comoving = !view->comoving; break;
    case '=':
    case '+': zoom_on_middle(&self->orbit, ZOOM_STEP); break;
    case '-': zoom_on_middle(&self->orbit, 1 / ZOOM_STEP); break;
    case '0': controls_reset_camera(self); break;
    case 'h': self->readouts_hidden = !self->readouts_hidden; break;
    case '?':
    case 'k': self->keys_shown = !self->keys_shown; break;
    case 's': self->screenshot_wanted = true; break;
    case 'q': glfwSetWindowShouldClose(window, true); break;
    default: break;
    }
}

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers)
{
    (void)scancode, (void)modifiers;
    viewer *self = glfwGetWindowUserPointer(window);
    const double step = ARROW_IN_HEIGHTS * self->orbit.height;
    switch (action == GLFW_RELEASE ? GLFW_KEY_UNKNOWN : key) {
    case GLFW_KEY_LEFT: turn(self, -step, 0); break;
    case GLFW_KEY_RIGHT: turn(self, step, 0); break;
    case GLFW_KEY_UP: turn(self, 0, -step); break;
    case GLFW_KEY_DOWN: turn(self, 0, step); break;
    case GLFW_KEY_ESCAPE: glfwSetWindowShouldClose(window, true); break;
    default: break;
    }
}

static void on_move(GLFWwindow *window, double x, double y)
{
    viewer *self = glfwGetWindowUserPointer(window);
    pointer *pointer = &self->pointer;
    int window_width = 0;
    glfwGetWindowSize(window, &window_width, NULL);
    const double pixels = self->orbit.width / fmax(window_width, 1);
    const double dx = x * pixels - pointer->x, dy = y * pixels - pointer->y;
    pointer->x += dx;
    pointer->y += dy;
    pointer->dragged += hypot(dx, dy);
    if (pointer->turning && pointer->dragged > LONGEST_CLICK_PIXELS) turn(self, dx, dy);
    if (pointer->sliding) orbit_slide(&self->orbit, dx, dy);
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers)
{
    (void)modifiers;
    viewer *self = glfwGetWindowUserPointer(window);
    pointer *pointer = &self->pointer;
    player *player = &self->player;
    const bool pressed = action == GLFW_PRESS;
    if (!pressed && pointer->turning && pointer->dragged <= LONGEST_CLICK_PIXELS)
        player->picked = picked_along(
            player->stage, &player->view,
            orbit_ray(&self->orbit, player->stage->frame.radius, pointer->x, pointer->y));
    pointer->turning = pressed && button == GLFW_MOUSE_BUTTON_LEFT;
    pointer->sliding = pressed && button != GLFW_MOUSE_BUTTON_LEFT;
    pointer->dragged = 0;
}

static void on_scroll(GLFWwindow *window, double sideways, double notches)
{
    (void)sideways;
    viewer *self = glfwGetWindowUserPointer(window);
    self->circling = false;
    orbit_zoom(&self->orbit, pow(ZOOM_STEP, notches), self->pointer.x, self->pointer.y);
}

void controls_attach(viewer *viewer)
{
    GLFWwindow *window = viewer->window;
    glfwSetWindowUserPointer(window, viewer);
    glfwSetCharCallback(window, on_character);
    glfwSetKeyCallback(window, on_key);
    glfwSetCursorPosCallback(window, on_move);
    glfwSetMouseButtonCallback(window, on_button);
    glfwSetScrollCallback(window, on_scroll);

    double x = 0, y = 0;
    glfwGetFramebufferSize(window, &viewer->orbit.width, &viewer->orbit.height);
    glfwGetCursorPos(window, &x, &y);
    on_move(window, x, y);
}
