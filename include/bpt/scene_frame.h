/* Frames for any renderer. A scene captures a tick, then emits frames without touching the
 * universe, so one thread can draw while another steps.
 *
 * Space is right-handed with y up, in scene units, centred on the origin. The torus lies round
 * the y axis and the flat skin in the plane y = 0; at full size either just fits a sphere of
 * BPT_OUTER_RADIUS. Colours are linear light with sRGB's primaries, and may exceed 1.
 *
 * To draw a frame:
 *   1. Draw the nearest surface of the skin's mesh (scene_skin.h), writing depth.
 *   2. Add the lines, points and sprites, in any order, without writing depth. Whatever lies
 *      behind the skin is multiplied by 1 - skin_opacity.
 *   3. Tone-map, for instance by 1 - exp(-light), and encode as sRGB. */
#ifndef BPT_SCENE_FRAME_H
#define BPT_SCENE_FRAME_H

#include "contents.h"
#include "stats.h"

BPT_BEGIN

/** One thread at a time may use a scene. */
typedef struct bpt_scene bpt_scene;

#define BPT_OUTER_RADIUS 2.22
#define BPT_MAX_POINT_BUDGET (UINT32_C(1) << 27)
/** The most that a view's `max_flashes` and `max_disks` may be. */
#define BPT_MAX_SPRITES_OF_A_ROLE 1024
/** The most that a view's `width` and `height` may be. */
#define BPT_MAX_VIEW_SIDE 65536

/* ---- What is drawn ---- */

/** How light is spread over a point's or a sprite's square: a tile of the atlas. */
typedef enum bpt_shape {
    BPT_SHAPE_HAZE,  /**< A soft blob. */
    BPT_SHAPE_STAR,  /**< A sharp core in a faint halo. */
    BPT_SHAPE_GLOW,  /**< A blaze with long wings. */
    BPT_SHAPE_SHELL, /**< A bubble, brightest at its limb. */
    BPT_SHAPE_RING,  /**< A thin ring. */
    BPT_SHAPE_DISK,  /**< Two spiral arms round a dark centre. */
    BPT_SHAPE_SPARK, /**< A core with four rays. */
    BPT_SHAPE_WELL,  /**< A bright rim round a dark centre. */
    BPT_SHAPE_COUNT
} bpt_shape;

/** Bakes every shape as a tile of `side` by `side` values from 0 to 1, one tile after another:
 *  an array texture, or one image BPT_SHAPE_COUNT tiles high. Tiles fall to 0 at their edges.
 *  @param side 1 to 1024; 64 is enough. Each value is its texel's mean, so smaller sides give
 *              the mipmaps, and 1 gives each shape's mean. */
BPT_API bpt_status bpt_shape_atlas(float *tiles, uint32_t side);

/** A square that faces the camera and adds colour * tile. Fixed layout: 32 bytes.
 *  Draw one that is under about 3 pixels wide at that width, dimmed by the ratio of the areas. */
typedef struct bpt_point {
    float x, y, z;          /**< [scene units] Its place. */
    float size;             /**< [scene units] The square's side. */
    float red, green, blue; /**< The light that it adds, linear. */
    uint32_t shape;         /**< A bpt_shape. */
} bpt_point;

/** What a point shows, where it is not a star of some bpt_kind. */
enum {
    BPT_POINT_GAS = BPT_KIND_COUNT,
    BPT_POINT_WELL,
    BPT_POINT_PROTO_WELL,
    BPT_POINT_DATA,       /**< Of the Pulsecore, the eruption or the bang's cloud. */
    BPT_POINT_GALAXY,     /**< The haze of a galaxy's unresolved stars. */
    BPT_POINT_JET,        /**< Of a quasar. */
    BPT_POINT_STREAM,     /**< Gas on its way into a galaxy. */
    BPT_POINT_NEBULA,     /**< Round a resolved star that is young or dying. */
    BPT_POINT_FIELD_STAR, /**< One of the skin's tiny stars, seen from close by. */
    BPT_POINT_KIND_COUNT
};

/** Where the point with the same index comes from. */
typedef struct bpt_point_source {
    uint32_t id;      /**< Its body's, well's or galaxy's; BPT_NO_ID for data and for pooled gas. */
    uint32_t index;   /**< Its number among the points of its lot, or of the data. */
    uint32_t kind;    /**< A bpt_kind, or one of the BPT_POINT_ values. */
    float luminosity; /**< [solar luminosities] Of one such star; 0 for the rest. */
    uint64_t star; /**< A resolved star's address within the galaxy `id`; 0 for any other point. */
    uint32_t lot;  /**< The id of the lot of a body's star; BPT_NO_ID for any other point. */
    uint32_t reserved;
} bpt_point_source;

typedef enum bpt_role {
    BPT_ROLE_MERGER,
    BPT_ROLE_SUPERNOVA,
    BPT_ROLE_PLANETARY_NEBULA,
    BPT_ROLE_DISK,
    BPT_ROLE_PULSECORE,
    BPT_ROLE_BANG_FLASH,
    BPT_ROLE_BANG_RING,
    BPT_ROLE_SPARK,
    BPT_ROLE_COUNT
} bpt_role;

/** A point that may lie in a plane of its own. Fixed layout: 64 bytes, of which the first 32 are
 *  a bpt_point. Its corners are centre + (+-across +-along) * size / 2, and both faces are drawn.
 */
typedef struct bpt_sprite {
    float x, y, z;          /**< [scene units] Its place. */
    float size;             /**< [scene units] The square's side. */
    float red, green, blue; /**< The light that it adds, linear. */
    uint32_t shape;         /**< A bpt_shape. */
    float across[3]; /**< The tile's x, as a unit vector; zero if the sprite faces the camera. */
    uint32_t role;   /**< A bpt_role. Drawing does not need it. */
    float along[3];  /**< The tile's y, likewise. */
    uint32_t id;     /**< A disk's body; otherwise BPT_NO_ID. */
} bpt_sprite;

/** Each pair makes one line, a pixel wide in a picture about 1,000 high, that adds its colour.
 *  Fixed layout: 24 bytes. */
typedef struct bpt_line_vertex {
    float x, y, z;          /**< [scene units] Its place. */
    float red, green, blue; /**< The light that it adds, linear. */
} bpt_line_vertex;

/* ---- Views and frames ---- */

typedef enum bpt_colour_by { BPT_COLOUR_BY_LINEAGE, BPT_COLOUR_BY_KIND } bpt_colour_by;

/** With the captured tick, this decides a frame to the bit. Start from bpt_view_default(). */
typedef struct bpt_view {
    uint32_t size;      /**< sizeof(bpt_view). */
    uint32_t colour_by; /**< A bpt_colour_by; lineage by default. */
    double glide;       /**< [ticks] How far toward the next tick, 0 to 1. */
    double seconds;     /**< [s] Drawn time, for what blinks, turns and breathes. */
    /** [s] Drawn time since the Data Nova or, later, the Physical Nova. Negative, the default,
     * takes it from the tick as if the run were paced (scene_pace.h). */
    double nova_seconds;
    uint32_t point_budget;    /**< 30,000: a hard cap on the points of stars, gas and galaxies. */
    uint32_t max_body_points; /**< 4,000: the most points for one lot of a body's stars. */
    uint32_t max_flashes;     /**< 128: the most sprites for flashes. */
    uint32_t max_disks;       /**< 160: the most sprites for disks. */
    /** Nonzero shows the universe at full size from the bang on, however young it is. */
    uint32_t comoving;
    /** Nonzero leaves a galaxy's stars to the host: its bodies keep only their gas, white dwarfs
     *  and neutron stars. */
    uint32_t host_draws_galaxies;
    double max_brightness_gain; /**< 1.3: the limit on the gain for standing for many stars. */
    double max_size_gain;       /**< 1.25: the limit on the gain in size, likewise. */
    double pulsar_share;        /**< 0.2 of the neutron stars blink. */

    /* A pinhole camera, which is read unless `width` and `height` are both 0, as by default. */
    double eye[3];          /**< [scene units] Where the camera is. */
    double forward[3];      /**< The way that it looks, at any length but 0. */
    double up[3];           /**< Toward the top of the picture; not parallel to `forward`. */
    double fov_y;           /**< [radians] From the bottom of the picture to the top. */
    double focus;           /**< [scene units] The distance to what is looked at. */
    uint32_t width, height; /**< [pixels] The picture's size. */
} bpt_view;

/** The view with every default, and no camera. */
BPT_API void bpt_view_default_sized(bpt_view *view, size_t view_size);
static inline bpt_view bpt_view_default(void)
{
    bpt_view view;
    bpt_view_default_sized(&view, sizeof view);
    return view;
}

/** Numbers of items, one for each buffer. Fixed layout. */
typedef struct bpt_counts {
    uint32_t points, sprites, line_vertices; /**< How many of these. */
} bpt_counts;

/** The caller's memory. A buffer may be NULL if its capacity is 0. */
typedef struct bpt_buffers {
    uint32_t size;                  /**< sizeof(bpt_buffers). */
    bpt_counts capacity;            /**< The room in each buffer. */
    bpt_point *points;              /**< Stars, gas, wells and data. */
    bpt_point_source *sources;      /**< As long as `points`, or NULL if not wanted. */
    bpt_sprite *sprites;            /**< Flashes, disks and the novas. */
    bpt_line_vertex *line_vertices; /**< Two for each line. */
} bpt_buffers;

/** All of a frame that is not in its buffers. */
typedef struct bpt_frame {
    uint32_t size;          /**< Set to sizeof(bpt_frame) before the call. */
    uint32_t tick;          /**< [ticks] The captured tick. */
    uint32_t epoch;         /**< A bpt_epoch. */
    bpt_counts written;     /**< What is in the buffers. */
    bpt_counts dropped;     /**< What found its buffer full. */
    uint32_t skin_revision; /**< The skin's texture needs painting again when this differs. */
    float scale;            /**< Multiplies the skin's mesh. The buffers have it already. */
    float radius;           /**< [scene units] Of the sphere that a camera should frame. */
    /** The skin's light is texture * skin_gain + skin_rim * (1 - |normal . to_eye|)^3. */
    float skin_gain;
    float skin_rim[3];      /**< The light of the skin's limb, linear. */
    float skin_opacity;     /**< How much the skin hides of what lies behind it, 0 to 1. */
    float radiation_kelvin; /**< [K] Falls as 1/a; 0 before the Physical Nova. */
    float mass_per_point;   /**< [cell masses] The matter over the point budget. */
    float star_mult;        /**< True stars for each drawn one. */
    /** [scene units] The view's eye, or zero without a camera. The buffers are relative to it;
     *  draw the skin's mesh at vertex * scale - origin. */
    double origin[3];
    double near_clip, far_clip; /**< [scene units] Depths to draw between; 0 without a camera. */
} bpt_frame;

/** The scene has its own threads and memory, as `host` says. */
BPT_API bpt_status bpt_scene_create(const bpt_host *host, bpt_scene **scene);
/** Accepts NULL. */
BPT_API void bpt_scene_destroy(bpt_scene *scene);

/** Copies what frames need from any universe at any tick. It alone allocates: at first for the
 *  universe's whole life, and again only if that is outgrown.
 *  A call that reads a scene is BPT_ERROR_STATE before it. */
BPT_API bpt_status bpt_scene_capture(bpt_scene *scene, const bpt_universe *universe);

/** Capacities that hold every frame of this capture with this view's settings, at any time. */
BPT_API bpt_status bpt_scene_room(const bpt_scene *scene, const bpt_view *view, bpt_counts *room);

/** Fills the buffers and `frame`. A full buffer is no error: `frame->dropped` reports it.
 *  @param view NULL is the default view, here and wherever a view is read. */
BPT_API bpt_status bpt_scene_emit_sized(bpt_scene *scene, const bpt_view *view,
                                        const bpt_buffers *buffers, bpt_frame *frame,
                                        size_t source_size);
#define bpt_scene_emit(...) bpt_scene_emit_sized(__VA_ARGS__, sizeof(bpt_point_source))

/* ---- Picking ---- */

/** A line of sight into the scene. */
typedef struct bpt_ray {
    double origin[3];    /**< [scene units] Where it starts. */
    double direction[3]; /**< Of any length but 0. */
    double reach;        /**< [cells] How far from where it lands to look. */
} bpt_ray;

/** What lies where a ray lands. */
typedef struct bpt_pick {
    uint32_t size; /**< Set to sizeof(bpt_pick) before the call. */
    uint32_t body; /**< The nearest body within reach, or BPT_NO_ID. */
    uint32_t well; /**< The nearest woken well within reach, or BPT_NO_ID. */
    uint32_t reserved;
    double ring, tube;  /**< [turns] Where the ray lands, round the ring and round the tube. */
    double position[3]; /**< [scene units] The same place in the scene. */
} bpt_pick;

/** Finds what lies where a ray first meets the layer of points, just above the skin.
 *  @return BPT_ERROR_NOT_FOUND if it misses. */
BPT_API bpt_status bpt_scene_pick_sized(const bpt_scene *scene, const bpt_view *view,
                                        const bpt_ray *ray, bpt_pick *pick, size_t ray_size);
#define bpt_scene_pick(...) bpt_scene_pick_sized(__VA_ARGS__, sizeof(bpt_ray))

/** Where a place is drawn, in the layer of points: for a host's own labels and galaxies. */
BPT_API bpt_status bpt_scene_locate(const bpt_scene *scene, const bpt_view *view, double ring,
                                    double tube, double position[3]);

BPT_END

#endif
