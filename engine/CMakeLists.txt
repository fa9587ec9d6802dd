framewise_library(engine FOLDERS . USES core controller)
