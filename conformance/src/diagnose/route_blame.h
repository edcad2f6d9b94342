/* Telling a fault of a route from one of the plain operation that only shows there too. */
#ifndef FS_DIAGNOSE_ROUTE_BLAME_H
#define FS_DIAGNOSE_ROUTE_BLAME_H

#include "diagnose/diagnosis.h"

/* Asks the subject the plain steps of each kept failure that has a route. Where one is wrong, it
 * takes the failure's place, and so joins the plain finding. Where all are right, the result says
 * so. */
void fs_blame_routes(fs_diagnosis *diagnosis);

#endif
