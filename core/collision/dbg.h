#pragma once
#include <cstdio>
#include <map>
#include <string>
struct Dbg {
  std::map<std::string, double> m;
  ~Dbg() {
    for (auto& [k, v] : m) fprintf(stderr, "%s=%.0f ", k.c_str(), v);
    fprintf(stderr, "\n");
  }
};
inline Dbg dbg;
#define CNT(k, v)                \
  do {                           \
    static double& r = dbg.m[k]; \
    r += static_cast<double>(v); \
  } while (0)
