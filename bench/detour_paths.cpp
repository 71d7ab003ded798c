// Detour's smooth routes on an OBJ file: the nearest polygon to each end, the search, and the straight path.
//
//     detour_paths FILE.obj SCALE CELL_SIZE RADIUS STEP TRIPS.csv ROUNDS
//
// Prints a route's time in seconds in the best round, and then each length in the plan, or -1 where it found none.
#include <DetourCommon.h>
#include <DetourNavMeshQuery.h>

#include <chrono>
#include <iostream>

#include "recast_mesh.h"

constexpr int MOST_POLYGONS = 2048;

float route(const dtNavMeshQuery& query, const Trip& trip) {
    const float reach[3] = {1, 1, 1};
    const dtQueryFilter filter;
    dtPolyRef ends[2] = {};
    float places[2][3];
    for (int end = 0; end < 2; end++) {
        query.findNearestPoly(trip.data() + 3 * end, reach, &filter, &ends[end], places[end]);
    }
    dtPolyRef polygons[MOST_POLYGONS];
    int count = 0;
    query.findPath(ends[0], ends[1], places[0], places[1], &filter, polygons, &count, MOST_POLYGONS);
    if (count == 0 || polygons[count - 1] != ends[1]) return -1;

    float corners[MOST_POLYGONS][3];
    int corner_count = 0;
    query.findStraightPath(places[0], places[1], polygons, count, corners[0], nullptr, nullptr, &corner_count, MOST_POLYGONS);
    float length = 0;
    for (int corner = 1; corner < corner_count; corner++) {
        length += dtVdist2D(corners[corner - 1], corners[corner]);
    }
    return length;
}

int main(int count, char** words) {
    if (count != 8) {
        std::cerr << "usage: detour_paths FILE.obj SCALE CELL_SIZE RADIUS STEP TRIPS.csv ROUNDS\n";
        return 2;
    }
    float scale = std::stof(words[2]);
    Built built = build(read_obj(words[1], scale), std::stof(words[3]), std::stof(words[4]), std::stof(words[5]));
    dtNavMesh mesh;
    dtNavMeshQuery query;
    require(dtStatusSucceed(mesh.init(built.data, built.size, DT_TILE_FREE_DATA)));
    require(dtStatusSucceed(query.init(&mesh, 4096)));

    std::vector<Trip> trips = read_trips(words[6], scale);
    std::vector<float> lengths(trips.size());
    double best = INFINITY;
    for (int round = 0; round < std::stoi(words[7]); round++) {
        auto start = std::chrono::steady_clock::now();
        std::transform(trips.begin(), trips.end(), lengths.begin(), [&](const Trip& trip) { return route(query, trip); });
        best = std::min(best, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    }
    std::cout << best / trips.size();
    for (float length : lengths) std::cout << " " << length;
    std::cout << "\n";
}
