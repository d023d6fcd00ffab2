// Functions that give the same bits on every machine, which libm's do not promise. Cloth is
// chaotic, so one different bit in a pose or a setting would become a different bake.
#pragma once

namespace clothbake::portable {

/// The sine of an angle from -pi to pi.
double sin(double angle);

/// The arctangent of a ratio from -1 to 1.
double atan(double ratio);

/// `base` (0 or more) raised to `exponent`.
double pow(double base, double exponent);

}  // namespace clothbake::portable
