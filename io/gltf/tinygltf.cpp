// Compiles tinygltf from its header. Debian's library of it is built without optimisation, and
// takes most of the time of a short bake to read a file with many clips.
#define TINYGLTF_IMPLEMENTATION
#include <tiny_gltf.h>
