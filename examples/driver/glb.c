/* A frame as binary glTF 2.0.
 *
 * The library's vertices go into the file as they are, interleaved. glTF has no additive light
 * and no colour above 1, so everything is unlit and brighter colours are scaled down. */
#include "glb.h"

#include "fail.h"
#include "output.h"
#include "stage.h"

#include <math.h>
#include <stdarg.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "glTF is little-endian");

/* The specification's numbers. */
enum {
    GLB_MAGIC = 0x46546C67,
    GLB_VERSION = 2,
    JSON_CHUNK = 0x4E4F534A,
    BINARY_CHUNK = 0x004E4942,
    POINTS = 0,
    LINES = 1,
    TRIANGLES = 4,
    UNSIGNED_INT = 5125,
    FLOAT = 5126,
    VERTEX_TARGET = 34962,
    INDEX_TARGET = 34963,
    ALIGNMENT = 4,
};

enum { SKIN_TEXTURE_WIDTH = 2048, MOST_VIEWS = 16 };
enum { LIGHT_MATERIAL, SKIN_MATERIAL };

/* A skin this opaque is written as solid, since viewers sort blended triangles badly. */
static const float SOLID_OPACITY = 0.75F;

typedef enum list_id {
    VIEWS,
    ACCESSORS,
    MESHES,
    NODES,
    ROOTS,
    MATERIALS,
    IMAGES,
    TEXTURES,
    LIST_COUNT
} list_id;

static const char *const LIST_NAMES[LIST_COUNT] = {
    [VIEWS] = "bufferViews", [ACCESSORS] = "accessors", [MESHES] = "meshes",
    [NODES] = "nodes",       [ROOTS] = "nodes",         [MATERIALS] = "materials",
    [IMAGES] = "images",     [TEXTURES] = "textures"};

/* One of the document's JSON arrays, as it is written. */
typedef struct list {
    FILE *stream;
    char *text;
    size_t length;
    unsigned count;
} list;

typedef struct document {
    list lists[LIST_COUNT];
    struct {
        const void *bytes;
        size_t size;
    } views[MOST_VIEWS];
    size_t binary_size;
} document;

static size_t padded(size_t size)
{
    return (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

static FILE *open_text(char **text, size_t *length)
{
    FILE *stream = open_memstream(text, length);
    if (!stream) give_up("out of memory for the glTF document");
    return stream;
}

/* Appends an element to a list and returns its index. */
__attribute__((format(printf, 3, 4))) static unsigned add(document *document, list_id id,
                                                          const char *format, ...)
{
    list *list = &document->lists[id];
    if (list->count) fputc(',', list->stream);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(list->stream, format, arguments);
    va_end(arguments);
    return list->count++;
}

/* The bytes must last until the document is written. */
static unsigned add_view(document *document, const void *bytes, size_t size, const char *extra)
{
    const unsigned view =
        add(document, VIEWS, "{\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu%s}",
            document->binary_size, size, extra);
    document->views[view].bytes = bytes;
    document->views[view].size = size;
    document->binary_size += padded(size);
    return view;
}

/* Vertices of any of the library's types, each of which begins with its position. */
typedef struct vertices {
    unsigned view, positions;
    uint32_t count;
} vertices;

static vertices add_vertices(document *document, const void *first, uint32_t count, size_t stride)
{
    float low[3] = {INFINITY, INFINITY, INFINITY}, high[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (uint32_t i = 0; i < count; i++) {
        float position[3];
        memcpy(position, (const char *)first + i * stride, sizeof position);
        for (int axis = 0; axis < 3; axis++) {
            low[axis] = min_f32(low[axis], position[axis]);
            high[axis] = max_f32(high[axis], position[axis]);
        }
    }
    char layout[64];
    snprintf(layout, sizeof layout, ",\"byteStride\":%zu,\"target\":%d", stride, VERTEX_TARGET);
    const unsigned view = add_view(document, first, count * stride, layout);
    const unsigned positions =
        add(document, ACCESSORS,
            "{\"bufferView\":%u,\"componentType\":%d,\"count\":%u,\"type\":\"VEC3\","
            "\"min\":[%.17g,%.17g,%.17g],\"max\":[%.17g,%.17g,%.17g]}",
            view, FLOAT, count, (double)low[0], (double)low[1], (double)low[2], (double)high[0],
            (double)high[1], (double)high[2]);
    return (vertices){view, positions, count};
}

static unsigned add_attribute(document *document, vertices vertices, size_t offset,
                              const char *type)
{
    return add(
        document, ACCESSORS,
        "{\"bufferView\":%u,\"byteOffset\":%zu,\"componentType\":%d,\"count\":%u,\"type\":\"%s\"}",
        vertices.view, offset, FLOAT, vertices.count, type);
}

static void add_node(document *document, const char *name, unsigned mesh, double scale)
{
    const unsigned node =
        add(document, NODES, "{\"name\":\"%s\",\"mesh\":%u,\"scale\":[%.9g,%.9g,%.9g]}", name, mesh,
            scale, scale, scale);
    add(document, ROOTS, "%u", node);
}

static void fit_colour(float *red, float *green, float *blue)
{
    const float peak = max_f32(max_f32(*red, *green), max_f32(*blue, 1));
    *red /= peak;
    *green /= peak;
    *blue /= peak;
}

static void add_points(document *document, const char *name, bpt_point *points, uint32_t count)
{
    if (!count) return;
    for (uint32_t i = 0; i < count; i++)
        fit_colour(&points[i].red, &points[i].green, &points[i].blue);
    const vertices added = add_vertices(document, points, count, sizeof *points);
    const unsigned colours = add_attribute(document, added, offsetof(bpt_point, red), "VEC3");
    const unsigned sizes = add_attribute(document, added, offsetof(bpt_point, size), "SCALAR");
    const unsigned mesh = add(document, MESHES,
                              "{\"primitives\":[{\"mode\":%d,\"material\":%d,"
                              "\"attributes\":{\"POSITION\":%u,\"COLOR_0\":%u,\"_SIZE\":%u}}]}",
                              POINTS, LIGHT_MATERIAL, added.positions, colours, sizes);
    add_node(document, name, mesh, 1);
}

static void add_lines(document *document, bpt_line_vertex *ends, uint32_t count)
{
    if (!count) return;
    for (uint32_t i = 0; i < count; i++) fit_colour(&ends[i].red, &ends[i].green, &ends[i].blue);
    const vertices added = add_vertices(document, ends, count, sizeof *ends);
    const unsigned colours = add_attribute(document, added, offsetof(bpt_line_vertex, red), "VEC3");
    const unsigned mesh = add(document, MESHES,
                              "{\"primitives\":[{\"mode\":%d,\"material\":%d,\"attributes\":{"
                              "\"POSITION\":%u,\"COLOR_0\":%u}}]}",
                              LINES, LIGHT_MATERIAL, added.positions, colours);
    add_node(document, "lines", mesh, 1);
}

static void add_materials(document *document, const bpt_frame *frame, const uint8_t *png,
                          size_t size)
{
    const unsigned view = add_view(document, png, size, "");
    const unsigned image =
        add(document, IMAGES, "{\"bufferView\":%u,\"mimeType\":\"image/png\"}", view);
    const unsigned texture = add(document, TEXTURES, "{\"source\":%u}", image);
    const double gain = clamp_f32(frame->skin_gain, 0, 1);
    add(document, MATERIALS, "{\"name\":\"light\",\"extensions\":{\"KHR_materials_unlit\":{}}}");
    add(document, MATERIALS,
        "{\"name\":\"skin\",\"extensions\":{\"KHR_materials_unlit\":{}},\"doubleSided\":true,"
        "\"alphaMode\":\"%s\",\"pbrMetallicRoughness\":{\"baseColorTexture\":{\"index\":%u},"
        "\"baseColorFactor\":[%.9g,%.9g,%.9g,%.9g]}}",
        frame->skin_opacity < SOLID_OPACITY ? "BLEND" : "OPAQUE", texture, gain, gain, gain,
        (double)frame->skin_opacity);
}

static void add_skin(document *document, const stage *stage)
{
    char target[32];
    snprintf(target, sizeof target, ",\"target\":%d", INDEX_TARGET);
    const vertices added =
        add_vertices(document, stage->vertices, MESH_VERTICES, sizeof(bpt_vertex));
    const unsigned normals = add_attribute(document, added, offsetof(bpt_vertex, normal), "VEC3");
    const unsigned places = add_attribute(document, added, offsetof(bpt_vertex, u), "VEC2");
    const unsigned view = add_view(document, stage->triangles, sizeof stage->triangles, target);
    const unsigned indices =
        add(document, ACCESSORS,
            "{\"bufferView\":%u,\"componentType\":%d,\"count\":%d,\"type\":\"SCALAR\"}", view,
            UNSIGNED_INT, 3 * MESH_TRIANGLES);
    const unsigned mesh = add(document, MESHES,
                              "{\"primitives\":[{\"mode\":%d,\"material\":%d,\"indices\":%u,"
                              "\"attributes\":{\"POSITION\":%u,\"NORMAL\":%u,\"TEXCOORD_0\":%u}}]}",
                              TRIANGLES, SKIN_MATERIAL, indices, added.positions, normals, places);
    add_node(document, "skin", mesh, stage->frame.scale);
}

/* Moves the haze after the other points, and returns how many those are. */
static uint32_t set_haze_apart(bpt_point *points, uint32_t count)
{
    uint32_t sharp = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (points[i].shape == BPT_SHAPE_HAZE) continue;
        const bpt_point point = points[i];
        points[i] = points[sharp];
        points[sharp++] = point;
    }
    return sharp;
}

/* Closes the lists. The caller frees the text, which is padded with spaces. */
static char *join_lists(document *document, size_t *length)
{
    char *json = NULL;
    FILE *stream = open_text(&json, length);
    fprintf(stream,
            "{\"asset\":{\"version\":\"2.0\",\"generator\":\"bpt %s\"},\"scene\":0,"
            "\"extensionsUsed\":[\"KHR_materials_unlit\"],\"buffers\":[{\"byteLength\":%zu}]",
            bpt_version(), document->binary_size);
    for (list_id id = 0; id < LIST_COUNT; id++) {
        list *list = &document->lists[id];
        fclose(list->stream);
        fprintf(stream, id == ROOTS ? ",\"scenes\":[{\"%s\":[%s]}]" : ",\"%s\":[%s]",
                LIST_NAMES[id], list->text);
        free(list->text);
    }
    fputc('}', stream);
    while (ftell(stream) % ALIGNMENT) fputc(' ', stream);
    fclose(stream);
    return json;
}

static void write_document(document *document, const char *path)
{
    size_t json_size = 0;
    char *json = join_lists(document, &json_size);
    uint32_t header[] = {GLB_MAGIC, GLB_VERSION, 0, (uint32_t)json_size, JSON_CHUNK};
    const uint32_t binary_header[] = {(uint32_t)document->binary_size, BINARY_CHUNK};
    const size_t total = sizeof header + json_size + sizeof binary_header + document->binary_size;
    if (total > UINT32_MAX) refuse("a .glb file cannot exceed 4 GiB; lower --points");
    header[2] = (uint32_t)total;

    FILE *file = output_begin(path);
    fwrite(header, sizeof header, 1, file);
    fwrite(json, 1, json_size, file);
    fwrite(binary_header, sizeof binary_header, 1, file);
    for (unsigned i = 0; i < document->lists[VIEWS].count; i++) {
        const size_t size = document->views[i].size;
        fwrite(document->views[i].bytes, 1, size, file);
        for (size_t pad = size; pad < padded(size); pad++) fputc(0, file);
    }
    output_finish(file);
    free(json);
}

void glb_write(const bpt_universe *universe, const options *options)
{
    stage *stage = stage_create(universe, &options->host);
    stage_emit(stage, &options->view);
    stage_bake_skin(stage, SKIN_TEXTURE_WIDTH);
    size_t png_size = 0;
    uint8_t *png = picture_encode(&stage->skin, true, &png_size);

    const bpt_counts written = stage->frame.written;
    bpt_point *points = stage->buffers.points;
    const uint32_t sharp = set_haze_apart(points, written.points);
    bpt_point *sprites = allocate(written.sprites, sizeof *sprites);
    for (uint32_t i = 0; i < written.sprites; i++)
        memcpy(&sprites[i], &stage->buffers.sprites[i], sizeof *sprites);

    document document = {.binary_size = 0};
    for (list_id id = 0; id < LIST_COUNT; id++)
        document.lists[id].stream = open_text(&document.lists[id].text, &document.lists[id].length);
    add_materials(&document, &stage->frame, png, png_size);
    add_skin(&document, stage);
    add_points(&document, "stars", points, sharp);
    if (sharp < written.points)
        add_points(&document, "gas", points + sharp, written.points - sharp);
    add_points(&document, "flashes", sprites, written.sprites);
    add_lines(&document, stage->buffers.line_vertices, written.line_vertices);
    write_document(&document, options->out_path);

    free(sprites);
    free(png);
    stage_destroy(stage);
}
