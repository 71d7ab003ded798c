/* Prints the CRC-32 of a level's results, as the Rust and Python examples of this name do. */
#include "try.h"

static uint32_t crc = 0;

static void add(const void *data, size_t size) {
  crc = ~crc;
  for (const uint8_t *byte = data; size--; byte++) {
    crc ^= *byte;
    for (int bit = 0; bit < 8; bit++) crc = crc >> 1 ^ (crc & 1 ? 0xedb88320u : 0);
  }
  crc = ~crc;
}

int main(int argc, char **argv) {
  DflTerrain *terrain;
  DflAnalysis *analysis;
  DflRouteMap *map;
  DflFinder *finder;
  DflSight *sight;
  DflView *view;
  uint32_t width, height;
  size_t count;
  double length;
  EXPECT(argc == 2);
  TRY(dfl_terrain_read(argv[1], &terrain));
  TRY(dfl_terrain_size(terrain, &width, &height));
  const size_t cells = (size_t)width * height;
  float *layer = malloc(cells * sizeof *layer);
  DflRegion *regions = malloc(cells * sizeof *regions);
  DflCell *list = malloc(cells * sizeof *list);

  TRY(dfl_analysis_new(terrain, NULL, &analysis));
  for (uint32_t name = DFL_LAYER_CLEARANCE; name <= DFL_LAYER_EXPOSURE; name++) {
    TRY(dfl_analysis_layer(analysis, name, layer, cells));
    add(layer, cells * sizeof *layer);
  }
  TRY(dfl_analysis_regions(analysis, regions, cells, &count));
  EXPECT(count > 0);
  const DflCell start = regions[0].centre, goal = regions[count - 1].centre;

  TRY(dfl_route_map_new(terrain, 0, &map));
  TRY(dfl_finder_new(&finder));
  TRY(dfl_finder_find(finder, map, start.x, start.y, goal.x, goal.y, DFL_METHOD_AUTO, &length));
  TRY(dfl_finder_path(finder, list, cells, &count));
  add(list, count * sizeof *list);
  TRY(dfl_finder_distances(finder, map, &start, 1, layer, cells));
  add(layer, cells * sizeof *layer);

  TRY(dfl_sight_new(terrain, &sight));
  TRY(dfl_view_new(&view));
  TRY(dfl_sight_view(sight, start.x, start.y, NULL, view));
  TRY(dfl_view_cells(view, list, cells, &count));
  add(list, count * sizeof *list);
  printf("%08x\n", crc);

  dfl_view_free(view);
  dfl_sight_free(sight);
  dfl_finder_free(finder);
  dfl_route_map_free(map);
  dfl_analysis_free(analysis);
  dfl_terrain_free(terrain);
  free(list);
  free(regions);
  free(layer);
  return 0;
}
