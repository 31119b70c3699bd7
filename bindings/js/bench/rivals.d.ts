// The benchmark's rivals come with no types.
declare module "l1-path-finder";
declare module "ndarray";
declare module "pathfinding";
