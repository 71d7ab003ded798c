using UnityEngine;

namespace Defilade.Unity
{
    /// <summary>A ladder, a lift, a jump or a teleport from its object. It is part of the bake.</summary>
    [AddComponentMenu("Defilade/Link")]
    public sealed class DefiladeLink : MonoBehaviour
    {
        [Tooltip("Its far end, in the object's own space.")]
        public Vector3 endPoint = Vector3.up;
        public LinkKind kind = LinkKind.Ladder;
        public bool bidirectional = true;
        [Tooltip("A number of the game's own, which agents report.")]
        public uint linkTag;
    }
}
