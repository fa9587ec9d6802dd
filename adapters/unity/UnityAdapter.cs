// What a Unity game's adapter derives from. Written from Unity's documentation, and NOT run in Unity.
#if UNITY_EDITOR
using UnityEditor;
using UnityEngine;

namespace Framewise
{
    /// <summary>
    /// A simulation's Step hands the input to the game's components. Unity then runs one frame, and Read is called after
    /// its LateUpdate. Start and StartAttack begin with BuildWorld.
    /// </summary>
    public abstract class UnityAdapter : Engine
    {
        public sealed override Handedness Handedness => Handedness.Left;

        /// <summary>The layer of the trial's boxes, for a controller that looks for the ground on one.</summary>
        protected virtual string GroundLayer => "Default";

        public static Vector3 ToUnity(Vec3 point) => new Vector3((float)point.X, (float)point.Y, (float)point.Z);

        public static Vec3 FromUnity(Vector3 point) => new Vec3(point.x, point.y, point.z);

        /// <summary>Under the middle of a collider, whatever its object's pivot.</summary>
        public static Vec3 FeetOf(Collider collider)
        {
            Physics.SyncTransforms();
            Bounds bounds = collider.bounds;
            return new Vec3(bounds.center.x, bounds.min.y, bounds.center.z);
        }

        /// <summary>Empties the scene, and adds the trial's boxes and a main camera that looks ahead, along +Z.</summary>
        protected void BuildWorld(Trial trial)
        {
            int layer = LayerMask.NameToLayer(GroundLayer);
            if (layer < 0) throw new System.ArgumentException($"there is no layer \"{GroundLayer}\"");
            foreach (GameObject old in UnityEngine.SceneManagement.SceneManager.GetActiveScene().GetRootGameObjects())
                Object.DestroyImmediate(old);
            // A hit stop must not outlast its trial.
            Time.timeScale = 1;
            foreach (Box box in trial.Boxes)
            {
                GameObject solid = new GameObject(box.Climbable ? "Climbable" : "Solid") { layer = layer };
                Quaternion pitch = Quaternion.AngleAxis((float)box.Pitch * Mathf.Rad2Deg, Vector3.right);
                solid.transform.SetPositionAndRotation(ToUnity(box.Center), pitch);
                solid.AddComponent<BoxCollider>().size = ToUnity(box.Size);
            }
            new GameObject("Camera") { tag = "MainCamera" }.AddComponent<Camera>();
            Physics.SyncTransforms();
        }

        /// <summary>An instance of a prefab, such as "Assets/Player.prefab", with the foot of its first collider there.</summary>
        protected static GameObject Spawn(string prefabPath, Vector3 feet, Quaternion facing)
        {
            GameObject prefab = AssetDatabase.LoadAssetAtPath<GameObject>(prefabPath);
            if (prefab == null) throw new System.ArgumentException($"there is no prefab at {prefabPath}");
            GameObject instance = Object.Instantiate(prefab, feet, facing);
            Collider collider = instance.GetComponentInChildren<Collider>();
            if (collider != null) instance.transform.position += feet - ToUnity(FeetOf(collider));
            Physics.SyncTransforms();
            return instance;
        }
    }
}
#endif
