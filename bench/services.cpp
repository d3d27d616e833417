// Times ownership transfer, region moves, and save and restore, through the 1516e API, between two
// processes. Usage: services FOM [SCALE]. Each figure is a line of `name value unit`.

#include <RTI/NullFederateAmbassador.h>
#include <RTI/RTI1516.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <random>
#include <set>
#include <string>
#include <vector>

namespace {
using namespace rti1516e;

void require(bool holds, const char* problem) {
  if (holds) {
    return;
  }
  std::fprintf(stderr, "services: %s\n", problem);
  std::_Exit(1);
}

template <class Work>
double seconds(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

// The leader times each workload, and the other federate plays along.
class Federate : public NullFederateAmbassador {
 public:
  Federate(bool leads, const std::wstring& federation, const std::wstring& fom)
      : leads(leads), rti(RTIambassadorFactory().createRTIambassador().release()) {
    rti->connect(*this, HLA_EVOKED);
    try {
      rti->createFederationExecution(federation, fom);
    } catch (const FederationExecutionAlreadyExists&) {
    }
    rti->joinFederationExecution(leads ? L"leader" : L"other", L"bench", federation);
    unit = rti->getObjectClassHandle(L"Unit");
    position.insert(rti->getAttributeHandle(unit, L"Position"));
    for (bool isThere = !leads; !isThere;) {
      try {
        isThere = rti->getFederateHandle(L"other").isValid();
      } catch (const NameNotFound&) {
        rti->evokeCallback(0.001);
      }
    }
    meet();
  }

  template <class Done>
  void await(Done done) {
    while (!done()) {
      rti->evokeCallback(0.1);
    }
  }

  // Returns when both have called it, and have had the callbacks that the other caused before.
  void meet() {
    const std::wstring label = std::to_wstring(++meetings_);
    if (leads) {
      rti->registerFederationSynchronizationPoint(label, VariableLengthData());
    }
    await([this] { return announced_ == meetings_; });
    rti->synchronizationPointAchieved(label);
    await([this] { return synchronized_ == meetings_; });
  }

  void report(const char* name, double value, const char* unitName) const {
    if (leads) {
      std::printf("%s %.0f %s\n", name, value, unitName);
    }
  }

  const bool leads;
  const std::unique_ptr<RTIambassador> rti;
  ObjectClassHandle unit;
  AttributeHandleSet position;
  std::vector<ObjectInstanceHandle> discovered;
  std::set<ObjectInstanceHandle> inScope;
  long acquired = 0, released = 0, scopeChanges = 0;
  bool isSaved = false, isRestored = false;

 private:
  using Object = ObjectInstanceHandle;
  using Attributes = const AttributeHandleSet&;
  using Tag = const VariableLengthData&;
  using Label = const std::wstring&;

  void announceSynchronizationPoint(Label, Tag) override { ++announced_; }
  void federationSynchronized(Label, const FederateHandleSet&) override { ++synchronized_; }
  void discoverObjectInstance(Object object, ObjectClassHandle, Label) override {
    discovered.push_back(object);
  }
  void attributesInScope(Object object, Attributes) override {
    scopeChanges += inScope.insert(object).second;
  }
  void attributesOutOfScope(Object object, Attributes) override {
    scopeChanges += static_cast<long>(inScope.erase(object));
  }
  void attributeOwnershipAcquisitionNotification(Object, Attributes, Tag) override { ++acquired; }
  void requestAttributeOwnershipRelease(Object object, Attributes attributes, Tag) override {
    AttributeHandleSet divested;
    rti->attributeOwnershipDivestitureIfWanted(object, attributes, divested);
    require(divested == attributes, "a release found no acquirer");
    ++released;
  }
  void initiateFederateSave(Label) override {
    rti->federateSaveBegun();
    rti->federateSaveComplete();
  }
  void initiateFederateRestore(Label, Label, FederateHandle) override { rti->federateRestoreComplete(); }
  void federationSaved() override { isSaved = true; }
  void federationRestored() override { isRestored = true; }
  void federationNotSaved(SaveFailureReason) override { require(false, "the save failed"); }
  void requestFederationRestoreFailed(Label) override { require(false, "the restore was refused"); }

  int meetings_ = 0, announced_ = 0, synchronized_ = 0;
};

// One attribute goes back and forth, one transfer at a time.
void ownership(Federate& f, double scale) {
  const long turns = std::lround(20000 * scale);
  f.rti->disableAttributeScopeAdvisorySwitch();
  f.rti->publishObjectClassAttributes(f.unit, f.position);
  f.rti->subscribeObjectClassAttributes(f.unit, f.position);
  if (f.leads) {
    f.discovered.push_back(f.rti->registerObjectInstance(f.unit));
  }
  f.meet();
  const double took = seconds([&] {
    for (long turn = 1; turn <= turns; ++turn) {
      f.await([&] { return f.released == turn - (f.leads ? 0 : 1); });
      f.rti->attributeOwnershipAcquisition(f.discovered.at(0), f.position, VariableLengthData());
      f.await([&] { return f.acquired == turn; });
    }
    f.meet();
  });
  f.report("ownership.rate", 2 * static_cast<double>(turns) / took, "transfers/s");
}

// Half the regions belong to objects and half to a subscriber. Each overlaps about one of the other kind,
// and each move is committed by itself.
void regions(Federate& f, double scale) {
  const long count = std::lround(5000 * scale), moves = 40000;
  const auto side = static_cast<unsigned long>(500000 / std::sqrt(count));
  const DimensionHandleSet axes = {f.rti->getDimensionHandle(L"X"), f.rti->getDimensionHandle(L"Y")};
  std::mt19937 random(f.leads ? 1 : 2);
  const auto move = [&](const RegionHandle& region) {
    for (const DimensionHandle& axis : axes) {
      const unsigned long lower = random() % (1000000 - side);
      f.rti->setRangeBounds(region, axis, RangeBounds(lower, lower + side));
    }
    f.rti->commitRegionModifications({region});
  };
  std::vector<RegionHandle> own;
  if (f.leads) {
    f.rti->publishObjectClassAttributes(f.unit, f.position);
  }
  for (long index = 0; index < count; ++index) {
    own.push_back(f.rti->createRegion(axes));
    move(own.back());
    const AttributeHandleSetRegionHandleSetPairVector pairs = {{f.position, {own.back()}}};
    if (f.leads) {
      f.rti->registerObjectInstanceWithRegions(f.unit, pairs);
    } else {
      f.rti->subscribeObjectClassAttributesWithRegions(f.unit, pairs);
    }
  }
  f.meet();
  for (const bool leaderMoves : {true, false}) {
    f.scopeChanges = 0;
    const double took = seconds([&] {
      for (long index = 0; f.leads == leaderMoves && index < moves; ++index) {
        move(own[random() % own.size()]);
      }
      f.meet();
    });
    require(f.leads || f.scopeChanges > moves / 4, "moving regions changed too few scopes");
    f.report(leaderMoves ? "regions.update" : "regions.subscription", moves / took, "moves/s");
  }
}

// Both federates know every object. One is deleted after the save, and must come back.
void checkpoint(Federate& f, double scale) {
  const auto count = static_cast<size_t>(100000 * scale);
  f.rti->disableAttributeScopeAdvisorySwitch();
  f.rti->publishObjectClassAttributes(f.unit, f.position);
  f.rti->subscribeObjectClassAttributes(f.unit, f.position);
  while (f.leads && f.discovered.size() < count) {
    f.discovered.push_back(f.rti->registerObjectInstance(f.unit));
  }
  f.await([&] { return f.discovered.size() == count; });
  f.meet();
  const double saving = seconds([&] {
    if (f.leads) {
      f.rti->requestFederationSave(L"bench");
    }
    f.await([&] { return f.isSaved; });
  });
  if (f.leads) {
    f.rti->deleteObjectInstance(f.discovered.back(), VariableLengthData());
  }
  f.meet();
  const double restoring = seconds([&] {
    if (f.leads) {
      f.rti->requestFederationRestore(L"bench");
    }
    f.await([&] { return f.isRestored; });
  });
  for (const auto& object : f.discovered) {
    require(f.rti->getKnownObjectClassHandle(object) == f.unit, "an object was not restored");
  }
  f.report("save.time", saving * 1e3, "ms");
  f.report("restore.time", restoring * 1e3, "ms");
}
}  // namespace

int main(int argc, char** argv) try {
  require(argc == 2 || argc == 3, "usage: services FOM [SCALE]");
  const std::string fom = argv[1];
  const double scale = argc == 3 ? std::stod(argv[2]) : 1;
  std::wstring federation = L"services" + std::to_wstring(getpid());
  const pid_t child = fork();
  require(child >= 0, "cannot fork");
  alarm(600);
  for (const auto workload : {ownership, regions, checkpoint}) {
    Federate federate(child != 0, federation += L"+", std::wstring(fom.begin(), fom.end()));
    workload(federate, scale);
    federate.meet();
    federate.rti->resignFederationExecution(CANCEL_THEN_DELETE_THEN_DIVEST);
  }
  int status = 0;
  return child == 0 || (waitpid(child, &status, 0) == child && status == 0) ? 0 : 1;
} catch (const Exception& exception) {
  std::fprintf(stderr, "services: %ls\n", exception.what().c_str());
  return 1;
}
