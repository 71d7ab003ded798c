// From an OBJ file to Detour's data, with the settings of Recast's demo.
#pragma once

#include <DetourAlloc.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>
#include <numeric>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

constexpr float CELL_HEIGHT = 0.1f;
constexpr float AGENT_HEIGHT = 2.0f;
constexpr float SLOPE = 45.0f;
constexpr int CORNERS = 6;

struct Mesh {
    std::vector<float> vertices;
    std::vector<int> triangles;
};

Mesh read_obj(const char* path, float scale) {
    Mesh mesh;
    std::ifstream file(path);
    for (std::string line, word; std::getline(file, line);) {
        std::istringstream words(line);
        if (!(words >> word)) continue;
        if (word == "v") {
            float x, y, z;
            words >> x >> y >> z;
            mesh.vertices.insert(mesh.vertices.end(), {scale * x, scale * y, scale * z});
        } else if (word == "f") {
            std::vector<int> face;
            while (words >> word) {
                int index = std::stoi(word);
                face.push_back(index > 0 ? index - 1 : index + int(mesh.vertices.size() / 3));
            }
            for (size_t last = 2; last < face.size(); last++) {
                mesh.triangles.insert(mesh.triangles.end(), {face[0], face[last - 1], face[last]});
            }
        }
    }
    return mesh;
}

// A start and a goal. Rows that are not numbers, such as titles, are passed over.
using Trip = std::array<float, 6>;

std::vector<Trip> read_trips(const char* path, float scale) {
    std::vector<Trip> trips;
    std::ifstream file(path);
    for (std::string line; std::getline(file, line);) {
        std::replace(line.begin(), line.end(), ',', ' ');
        std::istringstream numbers(line);
        Trip trip;
        for (float& number : trip) {
            numbers >> number;
            number *= scale;
        }
        if (numbers) trips.push_back(trip);
    }
    return trips;
}

void require(bool succeeded) {
    if (!succeeded) throw std::runtime_error("a step of Recast's build failed");
}

int piece_count(const rcPolyMesh& polygons) {
    std::vector<int> parents(polygons.npolys);
    std::iota(parents.begin(), parents.end(), 0);
    auto root = [&](int polygon) {
        while (parents[polygon] != polygon) polygon = parents[polygon] = parents[parents[polygon]];
        return polygon;
    };
    int count = polygons.npolys;
    for (int polygon = 0; polygon < polygons.npolys; polygon++) {
        for (int edge = 0; edge < CORNERS; edge++) {
            int next = polygons.polys[(2 * polygon + 1) * CORNERS + edge];
            if (next < polygons.npolys && root(next) != root(polygon)) {
                parents[root(next)] = root(polygon);
                count--;
            }
        }
    }
    return count;
}

// `data` is for `dtFree`.
struct Built {
    unsigned char* data = nullptr;
    int size = 0;
    int pieces = 0;
};

Built build(const Mesh& mesh, float cell_size, float radius, float step) {
    rcContext context(false);
    const float* vertices = mesh.vertices.data();
    const int* triangles = mesh.triangles.data();
    int vertex_count = mesh.vertices.size() / 3;
    int triangle_count = mesh.triangles.size() / 3;
    int height = std::lround(AGENT_HEIGHT / CELL_HEIGHT);
    int climb = std::lround(step / CELL_HEIGHT);
    float low[3], high[3];
    int columns, rows;
    rcCalcBounds(vertices, vertex_count, low, high);
    rcCalcGridSize(low, high, cell_size, &columns, &rows);

    rcHeightfield* field = rcAllocHeightfield();
    std::vector<unsigned char> areas(triangle_count);
    require(rcCreateHeightfield(&context, *field, columns, rows, low, high, cell_size, CELL_HEIGHT));
    rcMarkWalkableTriangles(&context, SLOPE, vertices, vertex_count, triangles, triangle_count, areas.data());
    require(rcRasterizeTriangles(&context, vertices, vertex_count, triangles, areas.data(), triangle_count, *field, climb));
    rcFilterLowHangingWalkableObstacles(&context, climb, *field);
    rcFilterLedgeSpans(&context, height, climb, *field);
    rcFilterWalkableLowHeightSpans(&context, height, *field);

    rcCompactHeightfield* compact = rcAllocCompactHeightfield();
    require(rcBuildCompactHeightfield(&context, height, climb, *field, *compact));
    require(rcErodeWalkableArea(&context, std::ceil(radius / cell_size - 1e-3f), *compact));
    require(rcBuildDistanceField(&context, *compact));
    require(rcBuildRegions(&context, *compact, 0, 8 * 8, 20 * 20));

    rcContourSet* contours = rcAllocContourSet();
    rcPolyMesh* polygons = rcAllocPolyMesh();
    rcPolyMeshDetail* detail = rcAllocPolyMeshDetail();
    require(rcBuildContours(&context, *compact, 1.3f, 12 / cell_size, *contours));
    require(rcBuildPolyMesh(&context, *contours, CORNERS, *polygons));
    require(rcBuildPolyMeshDetail(&context, *polygons, *compact, 6 * cell_size, CELL_HEIGHT, *detail));

    dtNavMeshCreateParams parts{};
    parts.verts = polygons->verts;
    parts.vertCount = polygons->nverts;
    parts.polys = polygons->polys;
    parts.polyAreas = polygons->areas;
    parts.polyFlags = polygons->flags;
    parts.polyCount = polygons->npolys;
    parts.nvp = CORNERS;
    parts.detailMeshes = detail->meshes;
    parts.detailVerts = detail->verts;
    parts.detailVertsCount = detail->nverts;
    parts.detailTris = detail->tris;
    parts.detailTriCount = detail->ntris;
    std::copy_n(polygons->bmin, 3, parts.bmin);
    std::copy_n(polygons->bmax, 3, parts.bmax);
    parts.cs = cell_size;
    parts.ch = CELL_HEIGHT;
    parts.buildBvTree = true;
    parts.walkableHeight = AGENT_HEIGHT;
    parts.walkableRadius = radius;
    parts.walkableClimb = step;
    std::fill_n(polygons->flags, polygons->npolys, 1);
    Built built;
    require(dtCreateNavMeshData(&parts, &built.data, &built.size));

    built.pieces = piece_count(*polygons);
    rcFreePolyMeshDetail(detail);
    rcFreePolyMesh(polygons);
    rcFreeContourSet(contours);
    rcFreeCompactHeightfield(compact);
    rcFreeHeightField(field);
    return built;
}
