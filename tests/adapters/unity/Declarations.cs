// The members of Unity that the runner and the manual use, declared from Unity's scripting reference so that they can
// be compiled without it. Nothing here does anything.
using System;
using System.Collections.Generic;

#pragma warning disable 0067, 0626, 0824

namespace UnityEngine
{
    public struct Vector2 { public extern Vector2(float x, float y); }

    public struct Vector3
    {
        public float x, y, z;
        public extern Vector3(float x, float y, float z);
        public static extern Vector3 right { get; }
        public static extern Vector3 forward { get; }
        public static extern Vector3 operator +(Vector3 a, Vector3 b);
        public static extern Vector3 operator -(Vector3 a, Vector3 b);
    }

    public struct Quaternion
    {
        public static extern Quaternion identity { get; }
        public static extern Quaternion AngleAxis(float angle, Vector3 axis);
        public static extern Quaternion Euler(float x, float y, float z);
    }

    public struct Bounds { public Vector3 center, min; }
    public struct Mathf { public const float Rad2Deg = 57.29578f; }
    public struct LayerMask { public static extern int NameToLayer(string layerName); }

    public class Object
    {
        public static extern T Instantiate<T>(T original, Vector3 position, Quaternion rotation) where T : Object;
        public static extern void DestroyImmediate(Object obj);
        public static extern void DontDestroyOnLoad(Object target);
    }

    public sealed class GameObject : Object
    {
        public extern GameObject(string name);
        public int layer { get; set; }
        public string tag { get; set; }
        public Transform transform { get; }
        public extern T AddComponent<T>() where T : Component;
        public extern T GetComponent<T>();
        public extern T GetComponentInChildren<T>();
    }

    public class Component : Object
    {
        public GameObject gameObject { get; }
        public extern T GetComponent<T>();
    }

    public class Transform : Component
    {
        public Vector3 position { get; set; }
        public extern void SetPositionAndRotation(Vector3 position, Quaternion rotation);
    }

    public class MonoBehaviour : Component { }
    public sealed class Camera : Component { }
    public class Collider : Component { public Bounds bounds { get; } }
    public class BoxCollider : Collider { public Vector3 size { get; set; } }
    public class DefaultExecutionOrder : Attribute { public extern DefaultExecutionOrder(int order); }
    public enum LogType { Error, Assert, Warning, Log, Exception }
    public static class Physics { public static extern void SyncTransforms(); }
    public static class Debug { public static extern void LogError(object message); }
    public static class Time { public static float captureDeltaTime, fixedDeltaTime, timeScale; }

    public static class Application
    {
        public delegate void LogCallback(string condition, string stackTrace, LogType type);
        public static event LogCallback logMessageReceived;
        public static int targetFrameRate { get; set; }
        public static bool runInBackground { get; set; }
    }
}

namespace UnityEngine.SceneManagement
{
    public struct Scene { public extern GameObject[] GetRootGameObjects(); }
    public class SceneManager { public static extern Scene GetActiveScene(); }
}

namespace UnityEditor
{
    public enum PlayModeStateChange { EnteredEditMode, ExitingEditMode, EnteredPlayMode, ExitingPlayMode }
    public class InitializeOnLoadMethodAttribute : Attribute { }
    public class SceneAsset : UnityEngine.Object { }
    public static class AssetDatabase { public static extern T LoadAssetAtPath<T>(string assetPath) where T : UnityEngine.Object; }
    public static class TypeCache { public static extern IList<Type> GetTypesDerivedFrom<T>(); }

    public static class SessionState
    {
        public static extern bool GetBool(string key, bool defaultValue);
        public static extern void SetBool(string key, bool value);
    }

    public static class EditorApplication
    {
        public static event Action<PlayModeStateChange> playModeStateChanged;
        public static extern void EnterPlaymode();
        public static extern void Exit(int returnValue);
    }
}

namespace UnityEditor.SceneManagement
{
    public enum NewSceneSetup { EmptyScene, DefaultGameObjects }
    public enum NewSceneMode { Single, Additive }

    public static class EditorSceneManager
    {
        public static SceneAsset playModeStartScene { get; set; }
        public static extern UnityEngine.SceneManagement.Scene NewScene(NewSceneSetup setup, NewSceneMode mode);
    }
}
