/* Writing a binary glTF 2.0 file of unlit meshes and a camera. */
#include "gltf.h"

#include "../fail.h"
#include "../output.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "glTF is little-endian");

/* The specification's numbers. */
enum {
    GLB_MAGIC = 0x46546C67,
    GLB_VERSION = 2,
    JSON_CHUNK = 0x4E4F534A,
    BINARY_CHUNK = 0x004E4942,
    UNSIGNED_INT = 5125,
    FLOAT = 5126,
    VERTEX_TARGET = 34962,
    INDEX_TARGET = 34963,
    ALIGNMENT = 4,
};

/* The camera's clip distances, in distances to what it looks at. */
static const double NEAR_CLIP = 0.01, FAR_CLIP = 100;

typedef enum list_id {
    VIEWS,
    ACCESSORS,
    MESHES,
    CAMERAS,
    NODES,
    MATERIALS,
    IMAGES,
    TEXTURES,
    LIST_COUNT
} list_id;

static const char *const LIST_NAMES[LIST_COUNT] = {
    "bufferViews", "accessors", "meshes", "cameras", "nodes", "materials", "images", "textures"};

/* Bytes that grow in memory. */
typedef struct stream {
    FILE *file;
    char *bytes;
    size_t size;
    unsigned count; /* Its elements, if it is a JSON array. */
} stream;

struct gltf {
    stream lists[LIST_COUNT];
    stream binary;
};

static void stream_open(stream *stream)
{
    stream->file = open_memstream(&stream->bytes, &stream->size);
    if (!stream->file) give_up("out of memory for the glTF file");
}

static void stream_close(stream *stream)
{
    if (ferror(stream->file) || fclose(stream->file) != 0)
        give_up("out of memory for the glTF file");
}

static void stream_pad(const stream *stream, char padding)
{
    for (long at = ftell(stream->file); at % ALIGNMENT; at++) fputc(padding, stream->file);
}

gltf *gltf_create(void)
{
    gltf *self = allocate(1, sizeof *self);
    for (list_id id = 0; id < LIST_COUNT; id++) stream_open(&self->lists[id]);
    stream_open(&self->binary);
    return self;
}

/* Begins an element of a list and returns its index. More of it may be printed to the list. */
__attribute__((format(printf, 3, 4))) static unsigned add(gltf *self, list_id id,
                                                          const char *format, ...)
{
    stream *list = &self->lists[id];
    fputs(list->count ? "},{" : "{", list->file);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(list->file, format, arguments);
    va_end(arguments);
    return list->count++;
}

static unsigned add_view(gltf *self, const void *bytes, size_t size)
{
    const long offset = ftell(self->binary.file);
    if (fwrite(bytes, 1, size, self->binary.file) != size)
        give_up("out of memory for the glTF file");
    stream_pad(&self->binary, 0);
    return add(self, VIEWS, "\"buffer\":0,\"byteOffset\":%ld,\"byteLength\":%zu", offset, size);
}

static unsigned add_material(gltf *self, const gltf_mesh *mesh)
{
    const unsigned material =
        add(self, MATERIALS,
            "\"name\":\"%s\",\"extensions\":{\"KHR_materials_unlit\":{}},\"doubleSided\":true,"
            "\"alphaMode\":\"%s\",\"pbrMetallicRoughness\":{\"baseColorFactor\":[1,1,1,%.9g]",
            mesh->name, mesh->opacity == 1 ? "OPAQUE" : "BLEND", (double)mesh->opacity);
    if (mesh->texture) {
        size_t size = 0;
        uint8_t *png = picture_encode(mesh->texture, &size);
        const unsigned image = add(self, IMAGES, "\"bufferView\":%u,\"mimeType\":\"image/png\"",
                                   add_view(self, png, size));
        fprintf(self->lists[MATERIALS].file, ",\"baseColorTexture\":{\"index\":%u}",
                add(self, TEXTURES, "\"source\":%u", image));
        free(png);
    }
    fputc('}', self->lists[MATERIALS].file);
    return material;
}

static unsigned add_accessor(gltf *self, unsigned view, size_t offset, int component,
                             uint32_t count, const char *type)
{
    return add(self, ACCESSORS,
               "\"bufferView\":%u,\"byteOffset\":%zu,\"componentType\":%d,\"count\":%u,"
               "\"type\":\"%s\"",
               view, offset, component, count, type);
}

static unsigned add_positions(gltf *self, unsigned view, const gltf_mesh *mesh)
{
    double low[3] = {INFINITY, INFINITY, INFINITY}, high[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        float position[3];
        memcpy(position, (const char *)mesh->vertices + i * mesh->stride, sizeof position);
        for (int axis = 0; axis < 3; axis++) {
            low[axis] = fmin(low[axis], position[axis]);
            high[axis] = fmax(high[axis], position[axis]);
        }
    }
    const unsigned accessor = add_accessor(self, view, 0, FLOAT, mesh->vertex_count, "VEC3");
    fprintf(self->lists[ACCESSORS].file, ",\"min\":[%.17g,%.17g,%.17g],\"max\":[%.17g,%.17g,%.17g]",
            low[0], low[1], low[2], high[0], high[1], high[2]);
    return accessor;
}

void gltf_add_mesh(gltf *gltf, const gltf_mesh *mesh)
{
    if (!mesh->vertex_count) return;
    const struct {
        const char *name, *type;
        size_t offset;
    } attributes[] = {{"COLOR_0", "VEC3", mesh->colour_offset},
                      {"_SIZE", "SCALAR", mesh->size_offset},
                      {"NORMAL", "VEC3", mesh->normal_offset},
                      {"TEXCOORD_0", "VEC2", mesh->uv_offset}};
    FILE *views = gltf->lists[VIEWS].file, *meshes = gltf->lists[MESHES].file;
    const unsigned material = add_material(gltf, mesh);
    const unsigned view = add_view(gltf, mesh->vertices, mesh->vertex_count * mesh->stride);
    fprintf(views, ",\"byteStride\":%zu,\"target\":%d", mesh->stride, VERTEX_TARGET);

    const unsigned index =
        add(gltf, MESHES,
            "\"primitives\":[{\"mode\":%d,\"material\":%u,\"attributes\":{\"POSITION\":%u",
            (int)mesh->mode, material, add_positions(gltf, view, mesh));
    for (size_t i = 0; i < COUNT_OF(attributes); i++)
        if (attributes[i].offset)
            fprintf(meshes, ",\"%s\":%u", attributes[i].name,
                    add_accessor(gltf, view, attributes[i].offset, FLOAT, mesh->vertex_count,
                                 attributes[i].type));
    fputc('}', meshes);
    if (mesh->indices) {
        const unsigned list = add_view(gltf, mesh->indices, mesh->index_count * sizeof(uint32_t));
        fprintf(views, ",\"target\":%d", INDEX_TARGET);
        fprintf(meshes, ",\"indices\":%u",
                add_accessor(gltf, list, 0, UNSIGNED_INT, mesh->index_count, "SCALAR"));
    }
    fputs("}]", meshes);
    const double scale = mesh->scale;
    add(gltf, NODES, "\"name\":\"%s\",\"mesh\":%u,\"scale\":[%.9g,%.9g,%.9g]", mesh->name, index,
        scale, scale, scale);
}

static void unit_cross(const double a[3], const double b[3], double out[3])
{
    for (int i = 0; i < 3; i++)
        out[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
    const double length = hypot(hypot(out[0], out[1]), out[2]);
    for (int i = 0; i < 3; i++) out[i] /= length;
}

void camera_axes(const bpt_view *view, double axes[3][3])
{
    unit_cross(view->forward, view->up, axes[0]);
    unit_cross(axes[0], view->forward, axes[1]);
    unit_cross(axes[0], axes[1], axes[2]);
}

void gltf_add_camera(gltf *gltf, const bpt_view *view)
{
    const unsigned camera =
        add(gltf, CAMERAS,
            "\"type\":\"perspective\",\"perspective\":{\"yfov\":%.9g,\"aspectRatio\":%.9g,"
            "\"znear\":%.9g,\"zfar\":%.9g}",
            view->fov_y, (double)view->width / view->height, NEAR_CLIP * view->focus,
            FAR_CLIP * view->focus);
    double axes[3][3];
    camera_axes(view, axes);
    FILE *nodes = gltf->lists[NODES].file;
    add(gltf, NODES, "\"name\":\"camera\",\"camera\":%u,\"matrix\":[", camera);
    for (int i = 0; i < 3; i++)
        fprintf(nodes, "%.9g,%.9g,%.9g,0,", axes[i][0], axes[i][1], axes[i][2]);
    fprintf(nodes, "%.9g,%.9g,%.9g,1]", view->eye[0], view->eye[1], view->eye[2]);
}

/* Closes the lists. */
static void print_json(gltf *self, FILE *json)
{
    fprintf(json,
            "{\"asset\":{\"version\":\"2.0\",\"generator\":\"bpt %s\"},\"scene\":0,"
            "\"extensionsUsed\":[\"KHR_materials_unlit\"],\"buffers\":[{\"byteLength\":%zu}],"
            "\"scenes\":[{\"nodes\":[0",
            bpt_version(), self->binary.size);
    for (unsigned node = 1; node < self->lists[NODES].count; node++) fprintf(json, ",%u", node);
    fputs("]}]", json);
    for (list_id id = 0; id < LIST_COUNT; id++) {
        stream *list = &self->lists[id];
        stream_close(list);
        if (list->count) fprintf(json, ",\"%s\":[%s}]", LIST_NAMES[id], list->bytes);
        free(list->bytes);
    }
    fputc('}', json);
}

void gltf_finish(gltf *gltf, const char *path)
{
    stream json = {.count = 0};
    stream_close(&gltf->binary);
    stream_open(&json);
    print_json(gltf, json.file);
    stream_pad(&json, ' ');
    stream_close(&json);

    uint32_t header[] = {GLB_MAGIC, GLB_VERSION, 0, (uint32_t)json.size, JSON_CHUNK};
    const uint32_t binary_header[] = {(uint32_t)gltf->binary.size, BINARY_CHUNK};
    const size_t total = sizeof header + json.size + sizeof binary_header + gltf->binary.size;
    if (total > UINT32_MAX) refuse("a .glb file cannot exceed 4 GiB; lower --points");
    header[2] = (uint32_t)total;

    bpt_file *file = output_begin(path, 0);
    bpt_file_write(file, header, sizeof header);
    bpt_file_write(file, json.bytes, json.size);
    bpt_file_write(file, binary_header, sizeof binary_header);
    bpt_file_write(file, gltf->binary.bytes, gltf->binary.size);
    output_finish(file);
    free(json.bytes);
    free(gltf->binary.bytes);
    free(gltf);
}
