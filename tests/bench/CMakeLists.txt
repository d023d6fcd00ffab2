find_package(Bullet REQUIRED)

add_executable(bench_driver bullet.cpp main.cpp skinning.cpp)
target_include_directories(bench_driver SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
target_link_libraries(bench_driver PRIVATE clothbake_io ${BULLET_LIBRARIES})
