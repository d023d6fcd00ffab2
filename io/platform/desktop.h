// What the editor needs of the user's system: a secret, and a browser.
#pragma once

#include <string>

namespace clothbake {

/// Returns 128 bits from the system's random source, in hexadecimal.
std::string random_token();

/// Asks the desktop to open `url`, and does not wait for it. Returns false if it has no way to.
bool open_in_browser(const std::string& url);

}  // namespace clothbake
