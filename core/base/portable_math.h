// Transcendental functions that give the same bits on every machine, which libm does not promise.
// Cloth is chaotic, so one different bit in a pose or a setting would become a different bake.
#pragma once

namespace clothbake::portable {

/// Returns the sine of `angle`, which is in radians from -pi to pi.
double sin(double angle);

/// Returns the arctangent, in radians, of a `ratio` from -1 to 1.
double atan(double ratio);

/// Returns `base` (0 or more) raised to `exponent`.
double pow(double base, double exponent);

}  // namespace clothbake::portable
