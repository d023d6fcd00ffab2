#include "cli/init.h"

#include "cli/log.h"
#include "core/base/cancellation.h"
#include "io/character.h"
#include "io/files/output.h"
#include "io/spec/spec.h"
#include "io/spec/starter.h"

namespace clothbake {

void init(const InitArguments& arguments) {
  const Spec spec = read_spec(overridden({.value = Table{}}, arguments.flags));
  Warnings warnings;
  const Character character = read_character(arguments.input, warnings);
  const std::string text =
      starter_spec(character.scene, arguments.cloths, spec.settings.metres_per_unit, warnings);
  log_warnings(warnings);
  throw_if_cancelled();
  if (arguments.output == "-") return write_standard_output(text);

  check_outputs(std::array{Path(arguments.output)}, character.files);
  OutputFile file(arguments.output);
  file.write(text);
  file.close();
  file.publish();
  log_info("wrote " + arguments.output);
}

}  // namespace clothbake
