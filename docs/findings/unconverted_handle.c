#include "setup.h"

int main(void) {
  CUcontext unconverted = (CUcontext)start_with_16_sms();
  CUdevResource own;
  SHOW(cuCtxGetDevResource(unconverted, &own, CU_DEV_RESOURCE_TYPE_SM));
  SHOW(cuCtxPushCurrent(unconverted));
}
