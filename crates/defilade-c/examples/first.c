/* The game programmer's guide, in C. Run it beside the folder `samples`. */
#include "try.h"
#include <math.h>

int main(void) {
  const DflPoint guard = {-12, NAN, 0}, thief = {12, NAN, -3};
  DflWorld *world;
  DflPoint corners[64], cover;
  size_t count;
  double length;
  bool is_seen, has_cover;
  uint64_t crate;

  TRY(dfl_world_open("samples/yard.toml", &world));
  TRY(dfl_world_path(world, &guard, &thief, 0.4f, corners, 64, &count, &length));
  TRY(dfl_world_sees(world, &guard, &thief, &is_seen));
  TRY(dfl_world_take_cover(world, &thief, &guard, 1, 0.4f, 20, &cover, &has_cover));
  printf("%.1f m; seen: %d; cover at %.2f, %.2f\n", length, is_seen, cover.x, cover.z);
  EXPECT(count > 2 && has_cover);

  const DflPoint sky = {cover.x, 50, cover.z}, below = {cover.x, -50, cover.z};
  DflRayHit hit;
  DflShots shots;
  bool is_hit;
  TRY(dfl_world_cast(world, &sky, &below, &hit, &is_hit));
  EXPECT(is_hit && hit.normal.y > 0 && hit.name_length > 0);
  TRY(dfl_world_shots(world, &cover, &guard, 0.4f, &shots));
  TRY(dfl_world_sees(world, &cover, &guard, &is_seen));
  EXPECT(shots.rise == is_seen);

  const double before = length;
  TRY(dfl_world_add_box(world, &corners[1], 1, 1, 1, 0, &crate));
  TRY(dfl_world_path(world, &guard, &thief, 0.4f, corners, 64, &count, &length));
  EXPECT(length != before);
  TRY(dfl_world_remove_obstacle(world, crate));
  EXPECT(dfl_world_remove_obstacle(world, crate) == DFL_STATUS_BAD_ARGUMENT);
  dfl_world_free(world);
  return 0;
}
