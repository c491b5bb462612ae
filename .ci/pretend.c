// Preloaded, this makes Mesa behave like another vendor's driver. `.ci/driver` has the recipes.
//   PRETEND_FUNCTIONS=FILE    a gl* function exists only if FILE lists it, one a line
//   PRETEND_EXTENSIONS=NAMES  only these extensions are listed; Mesa cannot switch some off
//   PRETEND_ONE_SAMPLE        integer formats are said to have one sample
//   PRETEND_OVERSTATE         multisampled R32I is advertised, then refused with a GL error
//   PRETEND_RESET=FILE        the GPU is said to have been reset, once FILE exists
//   PRETEND_TAKEN=FILE        no EGL context can be made current, once FILE exists
//   PRETEND_NO_ES             EGL has no pixel format for OpenGL ES
//   PRETEND_16_UNITS          a stage has 16 texture units, as on macOS and in most browsers
//   PRETEND_GPU               the renderer's name is no software driver's, so a GPU's paths are taken
//   PRETEND_EXACT             a context has just the version that was asked for
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_INTEGER_SAMPLES = 0x9110, R32I = 0x8235, UNKNOWN_CONTEXT_RESET = 0x8255 };
enum { MAX_TEXTURE_IMAGE_UNITS = 0x8872, MAX_COMBINED_TEXTURE_IMAGE_UNITS = 0x8B4D };
enum { RENDERER = 0x1F01, VERSION = 0x1F02, MAJOR_VERSION = 0x821B, MINOR_VERSION = 0x821C };
enum { EGL_MAJOR = 0x3098, EGL_MINOR = 0x30FB, GLX_MAJOR = 0x2091, GLX_MINOR = 0x2092 };
enum { EGL_NONE = 0x3038, EGL_RENDERABLE_TYPE = 0x3040, EGL_OPENGL_BIT = 8 };

typedef void *Finder(const char *);
static Finder *find_egl, *find_glx;
static void (*get_integer)(unsigned, int *);
static void (*storage)(unsigned, int, unsigned, int, int);
static const char *(*get_string)(unsigned, unsigned);
static unsigned (*make_current)(void *, void *, void *, void *);
static unsigned (*choose_config)(void *, const int *, void **, int, int *);
static const char *(*get_name)(unsigned);
static void *(*create_egl)(void *, void *, void *, const int *);
static void *(*create_glx)(void *, void *, void *, int, const int *);
// The version that this thread asked for last.
static _Thread_local int asked_major, asked_minor;
static char functions[1 << 18] = "\n";

__attribute__((constructor)) static void read_functions(void) {
    const char *path = getenv("PRETEND_FUNCTIONS");
    FILE *file = path ? fopen(path, "r") : NULL;
    if (path && (!file || !fread(functions + 1, 1, sizeof functions - 2, file))) abort();
    if (file) fclose(file);
}

static int has_happened(const char *variable) {
    return getenv(variable) && access(getenv(variable), F_OK) == 0;
}

static const char *our_get_string(unsigned name, unsigned index) {
    const char *extension = get_string(name, index), *shown = getenv("PRETEND_EXTENSIONS");
    const char *found = extension && shown ? strstr(shown, extension) : NULL;
    int is_listed = found && strchr(" \n", found[strlen(extension)]);
    return !extension || !shown || is_listed ? extension : "GL_hidden";
}

static void our_get_integer(unsigned name, int *value) {
    get_integer(name, value);
    if (name == MAX_INTEGER_SAMPLES && getenv("PRETEND_ONE_SAMPLE")) *value = 1;
    if (name == MAX_TEXTURE_IMAGE_UNITS && getenv("PRETEND_16_UNITS")) *value = 16;
    if (name == MAX_COMBINED_TEXTURE_IMAGE_UNITS && getenv("PRETEND_16_UNITS")) *value = 32;
    if (name == MAJOR_VERSION && asked_major) *value = asked_major;
    if (name == MINOR_VERSION && asked_major) *value = asked_minor;
}

static const char *our_get_name(unsigned name) {
    static _Thread_local char version[64];
    const char *real = get_name(name);
    if (name == RENDERER && real && getenv("PRETEND_GPU")) return "A GPU";
    if (name != VERSION || !real || !asked_major) return real;
    const char *api = strstr(real, "OpenGL ES") ? "OpenGL ES " : "";
    snprintf(version, sizeof version, "%s%d.%d exactly as asked", api, asked_major, asked_minor);
    return version;
}

static void note_version(const int *wanted, int end) {
    for (; wanted && *wanted != end && getenv("PRETEND_EXACT"); wanted += 2) {
        if (wanted[0] == EGL_MAJOR || wanted[0] == GLX_MAJOR) asked_major = wanted[1];
        if (wanted[0] == EGL_MINOR || wanted[0] == GLX_MINOR) asked_minor = wanted[1];
    }
}

static void *our_create_egl(void *display, void *config, void *shared, const int *wanted) {
    note_version(wanted, EGL_NONE);
    return create_egl(display, config, shared, wanted);
}

static void *our_create_glx(void *display, void *config, void *shared, int direct, const int *wanted) {
    note_version(wanted, 0);
    return create_glx(display, config, shared, direct, wanted);
}

static void our_storage(unsigned target, int samples, unsigned format, int width, int height) {
    int refused = format == R32I && samples > 1 && getenv("PRETEND_OVERSTATE");
    storage(target, refused ? 64 : samples, format, width, height);
}

static unsigned our_reset_status(void) {
    return has_happened("PRETEND_RESET") ? UNKNOWN_CONTEXT_RESET : 0;
}

static unsigned our_make_current(void *display, void *draw, void *read, void *context) {
    if (!has_happened("PRETEND_TAKEN")) return make_current(display, draw, read, context);
    // A context that does not exist, so that EGL has an error to report.
    return make_current(display, draw, read, functions);
}

static unsigned our_choose_config(void *display, const int *wanted, void **out, int room, int *count) {
    unsigned result = choose_config(display, wanted, out, room, count);
    for (; *wanted != EGL_NONE; wanted += 2) {
        if (wanted[0] == EGL_RENDERABLE_TYPE && wanted[1] != EGL_OPENGL_BIT) *count = 0;
    }
    return result;
}

static int exists(const char *name) {
    if (!functions[1] || strncmp(name, "gl", 2) || !strncmp(name, "glX", 3)) return 1;
    char line[200];
    snprintf(line, sizeof line, "\n%s\n", name);
    return strstr(functions, line) != NULL;
}

static void *replace(const char *name, void *real) {
    if (!real || !exists(name)) return NULL;
    if (!strcmp(name, "glGetStringi")) return get_string = real, our_get_string;
    if (!strcmp(name, "glGetString")) return get_name = real, our_get_name;
    if (!strcmp(name, "glXCreateContextAttribsARB")) return create_glx = real, our_create_glx;
    if (!strcmp(name, "glGetIntegerv")) return get_integer = real, our_get_integer;
    if (!strcmp(name, "glRenderbufferStorageMultisample")) return storage = real, our_storage;
    if (strstr(name, "glGetGraphicsResetStatus") && getenv("PRETEND_RESET")) return our_reset_status;
    return real;
}

static void *our_find_egl(const char *name) { return replace(name, find_egl(name)); }
static void *our_find_glx(const char *name) { return replace(name, find_glx(name)); }

// Only the first of each is replaced: later ones are the dispatcher's, looking into Mesa.
void *dlsym(void *library, const char *name) {
    static void *(*real)(void *, const char *);
    if (!real) real = dlvsym(RTLD_NEXT, "dlsym", "GLIBC_2.34");
    void *found = real(library, name);
    if (!found) return NULL;
#define REPLACE(function, kept, ours) \
    if (!strcmp(name, function) && (!kept || (void *)kept == found)) return kept = found, ours
    REPLACE("eglGetProcAddress", find_egl, our_find_egl);
    REPLACE("glXGetProcAddress", find_glx, our_find_glx);
    REPLACE("eglCreateContext", create_egl, our_create_egl);
    REPLACE("eglMakeCurrent", make_current, our_make_current);
    if (getenv("PRETEND_NO_ES")) {
        REPLACE("eglChooseConfig", choose_config, our_choose_config);
    }
    return found;
}
