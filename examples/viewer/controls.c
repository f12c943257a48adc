/* What the keys and the mouse do. */
#include "controls.h"

#include "../driver/fail.h"
#include "actions.h"

#include <ctype.h>
#include <math.h>

const char CONTROLS_HELP[] =
    "Drag, arrows: turn · Right drag: slide · Wheel, + and -: zoom\n"
    "Click: pick · Double click, Enter: fly to the pick and follow it\n"
    "T: fly down to a star · G: list galaxies · 1 to 9: fly to one · 0: fly out\n"
    "E, W, X: throw gas, a well or a supernova at the pointer\n"
    "Space: pause · Comma, full stop: one tick · B, J: last or next milestone\n"
    "Square brackets: slower, faster · P: paced · F: flat out\n"
    "R: play again · N: next universe · D: full decay\n"
    "C: colour by lineage or kind · V: comoving size · M: sound\n"
    "H: hide the readouts · S: screenshot · Q: quit";

static const double ZOOM_STEP = 1.25, PACE_STEP = 2;
static const double ARROW_IN_HEIGHTS = 0.04, LONGEST_CLICK_PIXELS = 4, DOUBLE_CLICK_SECONDS = 0.4;

/* Any key or button puts away the welcome and the last notice. */
static viewer *attend(GLFWwindow *window)
{
    viewer *self = glfwGetWindowUserPointer(window);
    if (self->card == WELCOME_CARD) self->card = NO_CARD;
    *self->notice = '\0';
    return self;
}

static void orbit(viewer *self, double dx, double dy)
{
    self->circling = false;
    require(bpt_camera_orbit(&self->camera, bpt_player_scene(self->player), &self->view, dx, dy),
            NULL);
}

static void pan(viewer *self, double dx, double dy)
{
    self->circling = false;
    require(bpt_camera_pan(&self->camera, bpt_player_scene(self->player), &self->view, dx, dy),
            NULL);
}

static void zoom(viewer *self, double factor, double x, double y)
{
    self->circling = false;
    require(
        bpt_camera_zoom(&self->camera, bpt_player_scene(self->player), &self->view, factor, x, y),
        NULL);
}

static void scrub(viewer *self)
{
    const double share = (self->pointer.x - self->scrub_bar.left) / self->scrub_bar.width;
    const uint32_t end = self->playback.milestone_ticks[BPT_MILESTONE_DISSIPATED];
    seek_to(self, fmin(share, 1) * end);
}

/* Characters, unlike keys, follow the keyboard's layout. */
static void on_character(GLFWwindow *window, unsigned int code)
{
    viewer *self = attend(window);
    bpt_view *view = &self->view;
    if (code >= '1' && code <= '9') fly_to_notable(self, code - '1');
    switch (isascii((int)code) ? tolower((int)code) : 0) {
    case ' ': pause_playing(self, !self->playback.paused); break;
    case '.': step_once(self, 1); break;
    case ',': step_once(self, -1); break;
    case 'j': skip_to_milestone(self, 1); break;
    case 'b': skip_to_milestone(self, -1); break;
    case '[': scale_pace(self, 1 / PACE_STEP); break;
    case ']': scale_pace(self, PACE_STEP); break;
    case 'p': set_pace(self, BPT_PACE_PACED, 0); break;
    case 'f': set_pace(self, BPT_PACE_FLAT_OUT, 0); break;
    case 'r': play_again(self); break;
    case 'n': play_next(self); break;
    case 'd': allow_decay(self); break;
    case 'e': throw_in(self, BPT_COMMAND_ADD_GAS); break;
    case 'w': throw_in(self, BPT_COMMAND_ADD_WELL); break;
    case 'x': throw_in(self, BPT_COMMAND_SUPERNOVA); break;
    case 't': fly_to_a_star(self); break;
    case '0': fly_home(self); break;
    case '=':
    case '+': zoom(self, ZOOM_STEP, -1, -1); break;
    case '-': zoom(self, 1 / ZOOM_STEP, -1, -1); break;
    case 'c':
        view->colour_by =
            view->colour_by == BPT_COLOUR_BY_KIND ? BPT_COLOUR_BY_LINEAGE : BPT_COLOUR_BY_KIND;
        break;
    case 'v': view->comoving = !view->comoving; break;
    case 'm': toggle_sound(self); break;
    case 'g': self->notable_shown = !self->notable_shown; break;
    case 'h': self->readouts_hidden = !self->readouts_hidden; break;
    case '?':
    case 'k': self->card = self->card == KEYS_CARD ? NO_CARD : KEYS_CARD; break;
    case 's': self->screenshot_wanted = true; break;
    case 'q': glfwSetWindowShouldClose(window, true); break;
    default: break;
    }
}

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers)
{
    (void)scancode, (void)modifiers;
    const viewer *self = glfwGetWindowUserPointer(window);
    const double step = ARROW_IN_HEIGHTS * self->camera.height;
    switch (action == GLFW_RELEASE ? GLFW_KEY_UNKNOWN : key) {
    case GLFW_KEY_LEFT: orbit(attend(window), -step, 0); break;
    case GLFW_KEY_RIGHT: orbit(attend(window), step, 0); break;
    case GLFW_KEY_UP: orbit(attend(window), 0, -step); break;
    case GLFW_KEY_DOWN: orbit(attend(window), 0, step); break;
    case GLFW_KEY_ENTER: fly_to(attend(window), self->picked); break;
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
    const double pixels = self->camera.width / fmax(window_width, 1);
    const double dx = x * pixels - pointer->x, dy = y * pixels - pointer->y;
    pointer->x += dx;
    pointer->y += dy;
    pointer->dragged += hypot(dx, dy);
    if (pointer->grasp == CLICKING && pointer->dragged > LONGEST_CLICK_PIXELS)
        pointer->grasp = ORBITING;
    if (pointer->grasp == ORBITING) orbit(self, dx, dy);
    if (pointer->grasp == PANNING) pan(self, dx, dy);
    if (pointer->grasp == SCRUBBING) scrub(self);
}

static bool is_over(const pointer *pointer, box box)
{
    return pointer->x >= box.left && pointer->x < box.left + box.width && pointer->y >= box.top &&
           pointer->y < box.top + box.height;
}

static void click(viewer *self)
{
    for (size_t i = 0; i < MOST_NOTABLE; i++)
        if (is_over(&self->pointer, self->notable_rows[i])) {
            fly_to_notable(self, i);
            return;
        }
    const double now = glfwGetTime();
    const bpt_target before = self->picked;
    pick_at_pointer(self);
    if (now - self->pointer.clicked_at < DOUBLE_CLICK_SECONDS && before.kind != BPT_TARGET_NONE &&
        self->picked.kind == before.kind && self->picked.id == before.id)
        fly_to(self, before);
    self->pointer.clicked_at = now;
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers)
{
    (void)modifiers;
    viewer *self = glfwGetWindowUserPointer(window);
    pointer *pointer = &self->pointer;
    if (action == GLFW_RELEASE) {
        if (pointer->grasp == CLICKING) click(self);
        pointer->grasp = LOOSE;
        return;
    }
    attend(window);
    pointer->dragged = 0;
    pointer->grasp = button != GLFW_MOUSE_BUTTON_LEFT    ? PANNING
                     : is_over(pointer, self->scrub_bar) ? SCRUBBING
                                                         : CLICKING;
    if (pointer->grasp == SCRUBBING) scrub(self);
}

static void on_scroll(GLFWwindow *window, double sideways, double notches)
{
    enum { MOST_NOTCHES = 100 };
    (void)sideways;
    viewer *self = attend(window);
    zoom(self, pow(ZOOM_STEP, fmin(fmax(notches, -MOST_NOTCHES), MOST_NOTCHES)), self->pointer.x,
         self->pointer.y);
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
    glfwGetCursorPos(window, &x, &y);
    on_move(window, x, y);
}
