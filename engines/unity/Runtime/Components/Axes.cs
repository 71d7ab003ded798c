using System;
using UnityEngine;

namespace Defilade.Unity
{
    /// <summary>Between Unity's left-handed axes and Defilade's. X changes sign, as in Unity's glTF and OBJ files.</summary>
    public static class Axes
    {
        /// <summary>For a call on a <see cref="World"/>.</summary>
        public static Point ToPoint(this Vector3 vector) => new Point(-vector.x, vector.y, vector.z);

        /// <summary>For an answer of one.</summary>
        public static Vector3 ToVector(this Point point) => new Vector3((float)-point.X, (float)point.Y, (float)point.Z);

        /// <summary>Column by column. It mirrors, which turns Unity's clockwise fronts into counter-clockwise ones.</summary>
        internal static void Write(Matrix4x4 matrix, Span<double> numbers)
        {
            for (int place = 0; place < 16; place++)
            {
                int row = place % 4;
                numbers[place] = matrix[row, place / 4] * (row == 0 ? -1 : 1);
            }
        }

        /// <summary>The degrees of a transform's own x, from Defilade's x towards its z.</summary>
        internal static double Angle(Transform transform)
        {
            Point along = transform.right.ToPoint();
            return Math.Atan2(along.Z, along.X) * 180 / Math.PI;
        }
    }
}
