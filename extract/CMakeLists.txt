framewise_library(extract
  FOLDERS .
  USES core model
  LIBRARIES
    assimp::assimp Ceres::ceres PkgConfig::bullet Eigen3::Eigen PkgConfig::yaml PkgConfig::libav framewise_opencv
    Threads::Threads pugixml::pugixml ZLIB::ZLIB PkgConfig::workbooks ${FRAMEWISE_GLU})
