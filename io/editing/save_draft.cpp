#include "io/editing/save_draft.h"

#include "core/base/error.h"
#include "io/files/fingerprint.h"
#include "io/spec/spec.h"

namespace clothbake {
namespace {

/// Returns whether the spec on disk names the paint file `name`, as far as that can be told.
bool names_on_disk(const Path& spec, const std::string& name) {
  try {
    return std::ranges::count(paint_uses(load_spec(spec), name), name, &PaintUse::file) > 0;
  } catch (const Error&) {
    return false;
  }
}

/// Puts the paint file in place as `name`, and then a spec that names it so.
void save_with_name(const Path& spec, const std::string& text, const std::string& name,
                    const PaintContent& content) {
  const Path path = spec.parent_path() / name;
  std::error_code error;
  if (exists(path, error) && !is_paint_file(path)) {
    fail(Fault::kOutput,
         "cannot write {}: a file that the editor did not make has that name; move it away",
         path.string());
  }
  OutputFile paint = write_paint_file(path, content);
  OutputFile own = closed_file(spec, with_paint_name(text, paint_name(spec), name));
  paint.publish();
  own.publish();
}

}  // namespace

std::string revision_on_disk(const Path& spec) {
  return fingerprint_of_file(spec).hash +
         fingerprint_of_file(spec.parent_path() / paint_name(spec)).hash;
}

// Two files cannot be replaced in one step. So the paint file is never replaced while the spec
// names it: the new spec first names a copy.
void save_draft(const Path& spec, const std::string& text, const PaintContent& content) {
  if (content.layers.empty()) return closed_file(spec, text).publish();
  if (names_on_disk(spec, paint_name(spec))) {
    save_with_name(spec, text, interim_paint_name(spec), content);
  }
  save_with_name(spec, text, paint_name(spec), content);
  const Path interim = spec.parent_path() / interim_paint_name(spec);
  std::error_code error;
  if (is_paint_file(interim)) remove(interim, error);
}

}  // namespace clothbake
