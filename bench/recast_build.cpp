// Recast's whole build of an OBJ file, from triangles to Detour's data, with its demo's settings.
//
//     recast_build FILE.obj SCALE CELL_SIZE RADIUS STEP RUNS
//
// Prints the best time in milliseconds, and how many separate pieces the navigation mesh has.
#include <chrono>
#include <iostream>

#include "recast_mesh.h"

int main(int count, char** words) {
    if (count != 7) {
        std::cerr << "usage: recast_build FILE.obj SCALE CELL_SIZE RADIUS STEP RUNS\n";
        return 2;
    }
    Mesh mesh = read_obj(words[1], std::stof(words[2]));
    double best = INFINITY;
    int pieces = 0;
    for (int run = 0; run < std::stoi(words[6]); run++) {
        auto start = std::chrono::steady_clock::now();
        Built built = build(mesh, std::stof(words[3]), std::stof(words[4]), std::stof(words[5]));
        dtFree(built.data);
        pieces = built.pieces;
        best = std::min(best, std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    }
    std::cout << "[" << best << ", " << pieces << "]\n";
}
